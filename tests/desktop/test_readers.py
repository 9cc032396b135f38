"""Getting, listing and removing the ranker and the entailer."""

import pytest

from tests.desktop.driving import agree, button_of, click, go_to, menu_action, shown, until
from wikitrail.desktop.work.shelves import survey
from wikitrail.engine.models.readers.shelf import shelved_reader
from wikitrail.engine.upkeep.jobs.job import BackgroundJob, Done
from wikitrail.engine.upkeep.jobs.process import JobProcess

OFFER = "Get more reliable answers"


def shelve(*names):
    for name in names:
        path = shelved_reader(name).path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"Listed, and never loaded.")


def says(widget, words):
    return any(words in text for text in shown(widget))


@pytest.fixture
def pulls(monkeypatch):
    """The jobs that were run. Each brings the English readers at once."""
    jobs = []

    def run(_, job):
        jobs.append(job)
        shelve("ranker-en", "entailer-en")
        yield Done(job.name)

    monkeypatch.setattr(JobProcess, "run", run)
    return jobs


def test_someone_with_only_a_chat_model_is_offered_them_for_each_language(qtbot, window, pulls):
    page, model = window.ask_view, window.session.model
    download = button_of(qtbot, page, f"Download: {OFFER}")
    assert says(page, "MB to download")
    assert pulls == []
    click(download)
    until(qtbot, lambda: "Ready." in shown(page))
    assert pulls == [BackgroundJob("pull readers", "en")]
    assert "Ranker and entailer: ready" in shown(window.status)
    assert OFFER not in shown(page)
    assert model.state.file.name == "smollm2-135m"

    menu_action(qtbot, window.header.library_chooser, "sample-ja").trigger()
    until(qtbot, lambda: OFFER in shown(page) and says(page, "GB to download"))


def test_a_failed_download_tells_why_and_its_offer_comes_back(qtbot, window, server):
    page = window.ask_view
    click(button_of(qtbot, page, f"Download: {OFFER}"))
    discard = button_of(qtbot, page, "Discard")
    assert server.seen
    assert says(page, "127.0.0.1")
    assert OFFER not in shown(page)
    click(discard)
    agree(qtbot, window, "Discard")
    until(qtbot, lambda: OFFER in shown(page))


def test_the_guide_says_that_they_come_with_a_chat_model(qtbot, open_window, paced, pulls):
    guide = open_window().guide
    until(qtbot, lambda: says(guide, "also brings the ranker and the entailer"))
    assert OFFER not in shown(guide)
    click(button_of(qtbot, guide, "Download: smollm2-1.7b"))
    until(qtbot, lambda: pulls and not says(guide, "also brings"))
    assert pulls == [BackgroundJob("pull", "smollm2-1.7b")]


@pytest.mark.parametrize("entailer", ["entailer-en-large", "entailer-en"])
def test_with_either_entailer_no_other_is_to_come(entailer):
    shelve("ranker-en", entailer)
    assert not [entry for entry in survey().readers_to_come if not entry.is_multilingual]


def test_they_are_listed_apart_from_chat_models_and_can_be_removed(qtbot, window):
    shelve("ranker-en", "entailer-en")
    page = go_to(window, "Libraries")
    button_of(qtbot, page.readers, "Download: ranker-multilingual")
    remove = button_of(qtbot, page.readers, "Remove: ranker-en")
    assert "ranker-en" not in shown(page.models)
    button_of(qtbot, page.readers, "Download: entailer-en-large")
    assert says(page.readers, "Checks each sentence; English")
    assert says(page.readers, "Smaller, and refuses more true sentences; English")
    assert "suits this library" not in shown(page.readers)
    remove.click()
    agree(qtbot, window, "Remove")
    button_of(qtbot, page.readers, "Download: ranker-en")
    assert not shelved_reader("ranker-en").path.exists()
    assert OFFER in shown(go_to(window, "Ask"))

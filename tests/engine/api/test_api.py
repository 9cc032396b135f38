import re
import subprocess
import sys
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path

import pytest

from tests.desktop.driving import write_dump
from tests.engine.results.replies import GROUNDED, LISTED
from tests.engine.scripted import ScriptedModel, finishing, texts
from wikitrail.engine import api
from wikitrail.engine.api.answerer import Answerer

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


class Model(ScriptedModel):
    path, threads = Path(__file__), 1

    def close(self):
        pass


def scripted(*replies, **options):
    return api.Model("scripted", Model(*replies, **options))


class Corridor:
    """Over after `length` steps north."""

    def __init__(self, length=2, verbs=("go north", "wait [a while]")):
        self.left, self._verbs, self.done = length, verbs, []

    @property
    def verbs(self):
        return self._verbs if self.left else []

    def act(self, action):
        self.done.append(action)
        self.left -= action.verb == "go north"
        return f"> go north\n{self.left} to go."


def walk(model, corridor=None, **options):
    options = {"instructions": "Walk.", "commands": True} | options
    return api.run("Get out.", corridor or Corridor(), model, **options).result()


def test_the_manuals_examples_run_with_the_real_model(small_model, home):
    (home / "models").mkdir(parents=True)
    (home / "models" / small_model.name).symlink_to(small_model)
    manual = MANUAL.read_text(encoding="utf-8")
    program = "\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    printed = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8")
    assert "observation (engine)" in printed
    assert re.search("SUPPORTS|REFUTES|NOT ENOUGH INFO", printed)
    assert re.search(r"^(Price|Finish)\[", printed, re.MULTILINE)
    assert re.search(r"^(take|open) the", printed, re.MULTILINE)
    assert all(re.search(rf"\b{name}\b", manual) for name in api.__all__)


def test_a_run_goes_on_as_it_is_read_and_keeps_its_result(coast):
    model = scripted("It is Varn.", *finishing("Odile Varn", "Odile Varn designed it."))
    run = api.ask("Who designed Tarn Light?", api.Library("coast", coast), model)
    first = next(run)
    assert (first.kind, model._inside.requests) == ("action", [])
    assert (first, *run) == run.result().steps
    assert (run.result().text, list(run)) == ("Odile Varn", [])


def test_earlier_answers_and_exchanges_reach_the_engine(coast, monkeypatch):
    heard = []

    def ask(_, question, earlier):
        heard.extend(earlier)
        yield GROUNDED

    monkeypatch.setattr(Answerer, "ask", ask)
    earlier = [LISTED, kept := api.Exchange("Why?", "So.")]
    api.ask("When?", api.Library("coast", coast), scripted(), earlier=iter(earlier)).result()
    assert heard == [api.Exchange("Who kept Tarn Light?", LISTED.reply), kept]


def test_wrong_use_is_told_at_once(coast):
    library, model = api.Library("coast", coast), scripted("")
    for error, call in (
        (api.WikitrailError, lambda: api.ask(" ", library, model)),
        (api.WikitrailError, lambda: api.open_library("nowhere")),
        (api.WikitrailError, lambda: api.load_model()),
        (TypeError, lambda: api.check("Tea is hot.", model, library)),
        (TypeError, lambda: api.ask("Why?", library, model, earlier=["Who?"])),
        (TypeError, lambda: api.ask("Why?", library, model, earlier=[api.Exchange("Who?", None)])),
        (ValueError, lambda: api.ask("Why?", library, model, strategy="guess")),
        (ValueError, lambda: api.ask("Why?", library, model, max_turns=0)),
        (ValueError, lambda: api.load_model(device="cuda")),
        (ValueError, lambda: walk(model, commands=False)),
        (ValueError, lambda: walk(model, Corridor(verbs=["think: hard"]))),
        (TypeError, lambda: walk(model, Corridor(verbs="north"))),
    ):
        with pytest.raises(error):
            call()


def test_a_library_is_built_searched_and_read(tmp_path):
    pages = {"Tea": "Tea is a drink. It grows in [[Assam]].", "Assam": "Assam is a state."}
    built = api.build(write_dump(tmp_path / "dump.xml", pages), tmp_path / "wiki", jobs=1)
    assert (built.name, built.articles, built.complete) == ("wiki", 2, True)
    with api.open_library(built.path) as library:
        assert [found.title for found in api.search("a drink", library, limit=1)] == ["Tea"]
        (cited,) = api.lookup("tea", "GROWS", library)
        assert api.page("tea", library).text[cited.start :] == cited.quote == "It grows in Assam."
        with pytest.raises(api.WikitrailError, match="Similar titles: Assam"):
            api.page("Asam", library)
    with pytest.warns(UserWarning, match="incomplete"):
        assert not api.build([write_dump(tmp_path / "cut", pages, ends_early=True)], "cut").complete
    for error, call in (
        (api.WikitrailError, lambda: api.build(tmp_path / "dump.xml", built.path)),
        (api.WikitrailError, lambda: api.build(tmp_path / "dump.xml", "sample")),
        (ValueError, lambda: api.build([], "empty")),
        (ValueError, lambda: api.build(tmp_path / "dump.xml", "other", backend="grep")),
    ):
        with pytest.raises(error):
            call()


def test_a_document_is_checked_resumed_and_reported(coast, tmp_path):
    draft, report = tmp_path / "draft.md", tmp_path / "report.md"
    draft.write_text("Is it tall? Odile Varn designed Tarn Light.")
    library, model = api.Library("coast", coast), scripted("She did.", "Finish[true]")
    with pytest.raises(api.WikitrailError, match="overwrite"):
        api.check_document(draft, library, model, report=draft, force=True)
    begun = list(islice(api.check_document(draft, library, model, report=report), 2))
    assert not report.exists()
    asked, claim = api.check_document(draft, library, model, report=report)
    assert (begun, len(model._inside.requests)) == ([asked, claim], 2)
    assert (asked.skipped, asked.result, claim.place.start) == ("question", None, 12)
    assert isinstance(claim.result, api.Answer) and claim.result.text == "SUPPORTS"
    assert claim.result.claim in report.read_text(encoding="utf-8")


def test_a_run_cannot_outlast_its_model(coast):
    with closing(scripted("")) as model:
        run = api.ask("Why?", api.Library("coast", coast), model)
    with pytest.raises(api.WikitrailError, match="closed"):
        run.result()


def test_the_model_decides_when_to_think_and_the_world_when_to_end():
    model = scripted("wait [a while]", "think:", "North it is.", "go north", "go north")
    corridor = Corridor()
    answer = walk(model, corridor)
    assert [step.kind[0] for step in answer.steps] == list("aotaoao")
    assert [action.verb for action in corridor.done] == ["wait [a while]", "go north", "go north"]
    assert (answer.text, answer.ending) == (None, "finished")
    logs = [request.messages[-1].text for request in model._inside.requests]
    assert all(later.startswith(earlier) for earlier, later in pairwise(logs))
    assert logs[-1].count("\n> go north\n") == 1  # The world's text cannot pass for a command.
    assert [bool(request.aside) for request in model._inside.requests] == [1, 1, 0, 0, 1]


def test_without_thinking_no_thought_is_offered_or_shown():
    example = api.Example("Get in.", [api.Turn("go south", "In.", "South is in.")])
    model = scripted("go north", "go north")
    walk(model, think=False, examples=[example])
    assert not any("think" in f"{r.messages} {r.aside}" for r in model._inside.requests)


def test_a_run_that_goes_nowhere_ends_with_its_reason():
    answer = walk(scripted(*["wait [a while]"] * 5), max_turns=5)
    assert (answer.ending, len(texts(answer, "action"))) == ("step_limit", 5)
    assert (
        walk(scripted(*["wait [a while]"] * 6, context=200), max_turns=50).ending == "context_full"
    )


def test_verbs_take_arguments_and_finish_gives_the_answer():
    corridor = Corridor(verbs=["Knock"])
    answer = walk(
        scripted("Try.", "Knock[twice]", "Done.", "Finish[shut]"), corridor, commands=False
    )
    assert (corridor.done, answer.text) == ([api.Action("Knock", "twice")], "shut")


def test_one_turn_is_one_action_and_half_an_action_is_not_carried_out():
    for reply, done, ending in (("Knock[once]", 1, "step_limit"), ("Knock[on", 0, "no_action")):
        corridor = Corridor(verbs=["Knock"])
        answer = walk(scripted("Try.", reply), corridor, commands=False, max_turns=1)
        assert (len(corridor.done), answer.ending) == (done, ending)


def test_a_path_is_never_taken_for_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(api.WikitrailError, match="no library"):
        api.open_library(Path("sample"))


def test_a_shortened_context_is_told(small_model):
    with pytest.warns(UserWarning, match="8,192 tokens"):
        model = api.load_model(small_model, context_tokens=9000)
    with model:
        assert model.context_tokens == 8192

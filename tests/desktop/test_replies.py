"""A reply in the window: how it arrives, what it cites, and how it is taken away."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication

from tests.desktop.driving import (
    ROVELLI,
    ROVELLI_REPLIES,
    SINCE_2000,
    button_of,
    click,
    click_on,
    outcome,
    press,
    replies,
    run_of,
    send,
    shown,
    until,
    wait_for_article,
)
from tests.desktop.staging import (
    CAPITAL,
    CAT,
    DIED,
    FLOWS,
    PAUSE,
    RIVER,
    cited,
    declined,
    river,
    run,
)
from tests.engine.scripted import declining, finishing
from wikitrail.engine.agent.steps import Draft, Replying

SUPPORTED, UNCHECKED = "Supported by the library", "Being written, not checked yet"


@pytest.fixture
def card(qtbot, window, stage):
    stage.runs.append(river())
    send(window, RIVER)
    return outcome(qtbot, window)


def quotes_in(card, window):
    """The numbers of the citations that are on show."""
    citations = enumerate(run_of(window).answer.citations, 1)
    return [number for number, each in citations if each.quote in shown(card)]


def test_a_reply_streams_unmarked_and_gets_its_marks_once_checked(qtbot, window, stage):
    *steps, half, whole, answer = river()
    stage.runs.append([*steps, half, PAUSE, whole, PAUSE, answer])
    send(window, RIVER)
    for piece in (half, whole):
        until(qtbot, lambda piece=piece: replies(window.ask_view, "[{}]") == [piece.text])
        assert UNCHECKED in shown(window.ask_view)
        assert SUPPORTED not in shown(window.ask_view)
        stage.go_on()
    assert SUPPORTED in shown(outcome(qtbot, window))
    assert replies(window.ask_view, "[{}]") == [f"{FLOWS}[1][2] {CAPITAL}[3]"]


def test_a_draft_leaves_when_the_model_thinks_again_or_is_stopped(qtbot, window, stage):
    again = Draft("thought", "That was wrong.")
    stage.runs.append([Replying("The Oder."), PAUSE, again, PAUSE, Replying("The Elbe."), PAUSE])
    send(window, RIVER)
    until(qtbot, lambda: replies(window.ask_view) == ["The Oder."])
    stage.go_on()
    until(qtbot, lambda: again.text in shown(window.ask_view))
    assert replies(window.ask_view) == []
    stage.go_on()
    until(qtbot, lambda: replies(window.ask_view) == ["The Elbe."])
    press(window, Qt.Key.Key_Escape)
    assert shown(outcome(qtbot, window)) == ["Stopped."]
    assert replies(window.ask_view) == []


def test_a_click_on_a_sentence_shows_only_what_it_cites(qtbot, window, card):
    for words, due in (("Vistula flows", [1, 2]), ("the capital", [3])):
        click_on(card.reply.text, words)
        until(qtbot, lambda due=due: quotes_in(card, window) == due)
        assert "This sentence rests on:" in shown(card)
    click(button_of(qtbot, card, "All sources"))
    until(qtbot, lambda: quotes_in(card, window) == [1, 2, 3])


def test_keys_choose_a_sentence_and_open_its_article(qtbot, window, card):
    card.reply.text.setFocus()
    for _ in range(3):
        press(window, Qt.Key.Key_Down)
    until(qtbot, lambda: quotes_in(card, window) == [3])
    press(window, Qt.Key.Key_Return)
    wait_for_article(qtbot, window, "Warsaw")


def test_a_list_has_a_mark_for_each_item(qtbot, window, stage):
    items = ("Warsaw", (0,), True), ("Paris", (1,), True)
    citations = cited("Marie Curie", "Warsaw"), cited("Marie Curie", "Paris")
    stage.runs.append(run("Warsaw", "She lived in:\n- Warsaw\n- Paris", items, citations))
    send(window, "Where did Marie Curie live?")
    assert replies(outcome(qtbot, window), "[{}]") == ["She lived in:\n•\tWarsaw[1]\n•\tParis[2]"]


def test_a_sentence_that_is_not_borne_out_is_never_shown_as_supported(qtbot, window, stage):
    doubtful = "She kept bees."
    sentences = (DIED, (0,), True), (doubtful, (0,), False)
    stage.runs.append(run("1934", f"{DIED} {doubtful}", sentences, [cited("Marie Curie", "1934")]))
    send(window, "When did Marie Curie die?")
    card = outcome(qtbot, window)
    assert shown(card)[0] == "Only partly confirmed by the library"
    assert replies(card, "[{}]") == [f"{DIED}[1] {doubtful}[?]"]
    click_on(card.reply.text, "kept bees")
    until(qtbot, lambda: any("does not confirm this sentence" in text for text in shown(card)))


def test_what_the_engine_leaves_out_is_told_only_in_the_trail(qtbot, window, paced):
    paced.doubts = ["parrots"]
    paced.replies += [*ROVELLI_REPLIES[:-1], f"{SINCE_2000} Carlo Rovelli keeps parrots."]
    send(window, ROVELLI)
    assert replies(outcome(qtbot, window)) == [SINCE_2000]
    click(run_of(window).trail_button)
    assert "parrots" in shown(run_of(window).trail)[-1]


@pytest.mark.parametrize(
    "script",
    [
        ["I need more.", "Lookup[cat]", "It is not there.", *declining("Irena")],
        ["I recall.", *finishing("Irena", "Her cat was Irena.")] * 2,
    ],
    ids=["gives up", "is not borne out"],
)
def test_a_declined_reply_has_the_closest_passages_and_a_guess_on_request(
    qtbot, window, paced, script
):
    paced.doubts = ["Irena"]
    paced.replies += script
    send(window, CAT)
    card = outcome(qtbot, window)
    assert {"No answer in the library", "The closest passages:"} <= set(shown(card))
    assert quotes_in(card, window)
    click(run_of(window).trail_button)
    click(card.copy_button)
    everything = [*shown(window), *replies(window), QApplication.clipboard().text()]
    assert not [text for text in everything if "Irena" in text]

    click(button_of(qtbot, card, "Show the model's guess"))
    until(qtbot, lambda: {"A guess from the model's memory", "Irena"} <= set(shown(card)))
    assert not [text for text in shown(window) if "Hidden" in text]


def test_with_no_guess_there_is_no_button(qtbot, window, stage):
    stage.runs.append(declined(guess=None))
    send(window, CAT)
    card = outcome(qtbot, window)
    assert replies(card) == ["The library does not say."]
    assert [each.text() for each in card.findChildren(type(card.copy_button)) if each.text()] == [
        "Copy"
    ]


def test_a_calculation_and_its_result_stand_in_the_trail(qtbot, window, paced):
    paced.replies += ["I subtract.", "Calculate[1934 - 1867]", "It is 67."]
    paced.replies += finishing("67", "Marie Curie lived for 67 years.")
    send(window, "How many years lie between the birth and the death of Marie Curie?")
    assert SUPPORTED in shown(outcome(qtbot, window))
    view = run_of(window)
    assert "Calculate" in view.trail_button.accessibleDescription()
    click(view.trail_button)
    assert shown(view.trail.cards[3]) == ["Calculate", "1934 - 1867"]
    *heading, result = shown(view.trail.cards[4])
    assert heading == ["Result", "worked out by code"]
    assert "67" in result.rpartition("1867")[2]


def test_copy_gives_markdown_and_rich_text(window, card):
    click(card.copy_button)
    assert card.copy_button.text() == "✓ Copied"
    data = QApplication.clipboard().mimeData()
    assert data.text().startswith(f"## {RIVER}\n\n{FLOWS} [1]")
    for words in (RIVER, CAPITAL, "Warsaw", "[3]"):
        assert words in data.text()
        assert words in data.html()
    assert "##" not in data.html()


def test_markup_in_a_question_is_copied_as_text(qtbot, window, stage):
    stage.runs.append(river())
    send(window, "<img src=x> or *stars*?")
    click(outcome(qtbot, window).copy_button)
    data = QApplication.clipboard().mimeData()
    rich, markdown = QTextDocument(), QTextDocument()
    rich.setHtml(data.html())
    markdown.setMarkdown(data.text())
    for pasted in (rich, markdown):
        assert pasted.toPlainText().startswith("<img src=x> or *stars*?")

import json

import pytest

from tests.engine.results.replies import DECLINED, GROUNDED, LISTED, REMEMBERED
from wikitrail.engine.agent.steps import Answer, Step, Usage
from wikitrail.index.shelf.libraries import open_library
from wikitrail.scripts.results import print_result

QUESTION = "Since what year has the author of Seven Brief Lessons on Physics worked in France?"


def test_the_small_model_answers_from_the_sample(wikitrail, small_model):
    done = wikitrail("ask", QUESTION, "--model", small_model, "--json")
    assert done.returncode == 0, done.stderr
    record = json.loads(done.stdout)
    assert record["strategy"] == "react"
    assert record["steps"][0] == {"kind": "action", "text": f"Search[{QUESTION}]", "by": "engine"}
    assert record["reply"] and record["understood"] is None
    assert all(sentence["text"] in record["reply"] for sentence in record["sentences"])
    assert set(record["usage"]) == {"prompt_tokens", "cached_tokens", "generated_tokens", "seconds"}
    library = open_library("sample")
    assert record["citations"]
    assert all(c["quote"] in library.page(c["title"]).text for c in record["citations"])
    library.close()


def test_the_trail_is_printed_before_the_answer(wikitrail, small_model):
    done = wikitrail("ask", "Where was [bold]Marie Curie born?", "--model", small_model)
    labels = [line.split()[0] for line in done.stdout.splitlines() if line[:1].isalpha()]
    assert labels[:2] == ["Action", "Observation"]
    assert "Answer" in labels
    assert "[bold]Marie" in done.stdout


def test_a_bad_item_does_not_stop_a_file(wikitrail, small_model, tmp_path, home):
    file = tmp_path / "questions"
    file.write_text("id,question\nq1,\nq2,Where was Marie Curie born?\n")
    done = wikitrail("ask", "--file", file, "--model", small_model, "--json")
    bad, good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, set(bad), bad["id"], good["id"]) == (3, {"id", "error"}, "q1", "q2")
    assert good["reply"]
    assert not any((home / "unfinished").iterdir())


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        ([""], 1, "empty"),
        (["why " * 5000], 1, "Shorten"),
        (["Why?"], 1, "wikitrail models pull"),
        (["Why?", "--library", "nowhere"], 1, "nowhere"),
        (["Why?", "--model", __file__], 1, "GGUF"),
        (["--file", "missing.txt"], 1, "missing.txt"),
        (["Why?", "--file", __file__], 2, "--file"),
        (["Why?", "--threads", "0"], 2, "--threads"),
    ],
)
def test_bad_input_is_told(wikitrail, arguments, status, told):
    done = wikitrail("ask", *arguments, "--json")
    assert (done.returncode, done.stdout) == (status, "")
    assert told in done.stderr


def test_an_unconfirmed_answer_says_what_was_searched(capsys):
    actions = ["Search[Ulm]", "Lookup[mayor]", "Search[Ulm]", "Finish[Bo]"]
    steps = tuple(Step("action", action, "model") for action in actions)
    print_result(Answer("Bo", False, (), steps, "react", "finished", Usage(), True), as_json=False)
    assert capsys.readouterr().out.split()[-3:] == ["Searched", "Search[Ulm]", "Lookup[mayor]"]


def printed(capsys, answer, **options):
    print_result(answer, as_json=False, **options)
    return capsys.readouterr().out.splitlines()


def test_a_reply_is_printed_with_its_marks_and_sources(capsys):
    assert printed(capsys, GROUNDED) == [
        "Answer       Odile Varn designed it. [1] It was first lit in 1871. [1][2]",
        "             Supported by the library.",
        "Sources      [1] Tarn Light › History: Odile Varn drew its plans.",
        "             [2] Tarn Light: The lamp was kindled in 1871.",
    ]
    assert printed(capsys, LISTED)[:3] == [
        "Answer       Its keepers were:",
        "             - Ines Roe [1]",
        "             - Bo Lund [1]",
    ]
    assert printed(capsys, REMEMBERED) == [
        "Answer       Varn",
        "             From the model's memory; not confirmed by the library.",
    ]


def test_a_guess_is_printed_only_on_request(capsys):
    *declined, offer = printed(capsys, DECLINED)
    assert declined == [
        "Answer       The library does not say.",
        "             Not in the library.",
        "Searched     Search[Tarn Light]",
        "Closest      [1] Tarn Light: The lamp was kindled in 1871.",
    ]
    assert "--guess" in offer and "Zanzibar" not in offer
    assert printed(capsys, DECLINED, with_guess=True)[4:] == [
        "Guess        Zanzibar Quill",
        "             From the model's memory; not confirmed by the library.",
    ]

import json
from dataclasses import replace

import pytest

from tests.engine.results.replies import DECLINED, GROUNDED, REMEMBERED
from wikitrail.engine.agent.steps import Answer, Exchange
from wikitrail.engine.evaluation.chart import comparison_chart
from wikitrail.engine.evaluation.summary import RESULTS, read_cases, scored, summarize
from wikitrail.engine.lists.batch import Batch


@pytest.fixture
def cases(tmp_path):
    def cases(*fields):
        lines = (json.dumps({"question": "Who?"} | each) for each in fields)
        (path := tmp_path / "cases.jsonl").write_text("\n".join(lines))
        return read_cases(path, None)

    return cases


def test_the_figures_of_replies(cases):
    # GROUNDED is "Odile Varn", in a reply of ten words that ends "first lit in 1871".
    results = [
        (["Odile Varn"], GROUNDED),  # Exact, held, ROUGE-L 4/12.
        (["1871"], GROUNDED),  # Held, ROUGE-L 2/11.
        (["Ines Roe"], GROUNDED),  # Wrong.
        (["Zanzibar Quill", "library"], DECLINED),  # The guess is exact, and the reply no answer.
        (["Odile Varn"], REMEMBERED),  # F1 2/3, ROUGE-L 2/3.
        ([], DECLINED),
        ([], DECLINED),
        ([], GROUNDED),  # Wrong.
    ]
    read = cases(*({"answers": answers} for answers, _ in results))
    items = [item.settled(answer) for item, (_, answer) in zip(read, results, strict=True)]
    expected = {
        "n": 8,
        "unanswerable": 3,
        "em": 2 / 5,
        "f1": (1 + 1 + 2 / 3) / 5,
        "reply_holds_answer": 2 / 5,
        "rouge_l": (4 / 12 + 2 / 11 + 2 / 3) / 5,
        "declined_when_answerable": 1 / 5,
        "declined_when_unanswerable": 2 / 3,
        "grounded": 4 / 8,
        "grounded_when_right": 1 / 3,
        "right_when_grounded": 1 / 4,
        "reply_holds_answer_when_grounded": 2 / 4,
        "grounded_and_wrong": 2 / 8,
    }
    summary = summarize("react", items, "en")
    assert {name: summary[name] for name in expected} == pytest.approx(expected, abs=1e-4)
    assert RESULTS.is_whole_ours("".join(f"{json.dumps(scored(i, 'en'))}\n" for i in items))


def test_a_file_may_have_only_questions_with_no_answer(cases):
    (item,) = cases({"answers": []})
    summary = summarize("react", [item.settled(DECLINED)], "en")
    assert (summary["em"], summary["em_interval"], summary["rouge_l"]) == (None, None, None)
    assert summary["declined_when_unanswerable"] == 1
    assert comparison_chart([summary], "Exact match").endswith("</svg>\n")


def test_a_follow_up_is_asked_with_its_earlier_exchanges(cases):
    before = {"question": "What is Tarn Light?", "reply": "A lighthouse."}
    items = cases(
        *({"answer": "Varn", "earlier": each} for each in ([before], [], ["What?"], "What?")),
        {"answers": [""]},
    )

    def ask(question, earlier=()):
        yield replace(GROUNDED, understood=repr(earlier))

    follow_up, alone, *bad = Batch(items, ask, Answer).results()
    assert follow_up.result.understood == repr((Exchange(**before),))
    assert alone.result.understood == "()"
    assert [item.error.split('"')[1] for item in bad] == ["earlier", "earlier", "answer"]

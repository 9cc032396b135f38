"""Every strategy on HotpotQA, question by question in turn, so that their times compare.

python -m tests.benchmarks.strategies FOLDER [--only react rag] [--limit N] [--chart FILE]

Results are kept in FOLDER, and a stopped run goes on. `react-without` is `react` over a library
that lacks the pages which the questions need.
"""

import argparse
import contextlib
import json
from dataclasses import asdict, replace
from pathlib import Path

import msgspec

from tests.benchmarks.measure import DATA, library_without, read_lines
from wikitrail.engine.agent.actions import Action
from wikitrail.engine.agent.steps import Answer, Draft
from wikitrail.engine.evaluation.chart import comparison_chart
from wikitrail.engine.evaluation.summary import read_cases, summarize
from wikitrail.engine.llm.process import LlamaModel
from wikitrail.engine.meaning.readers import readers_for
from wikitrail.engine.models.shelf import find_model
from wikitrail.engine.questions.ask import ask

PAGES = DATA / "qa/hotpotqa-pages.jsonl.gz"
SAMPLES = 5
FEW = 30
QUESTIONS = {"react": 150, "rag": 150} | dict.fromkeys(
    ["react-paper", "act", "standard", "cot", "cot-sc", "react-without"], FEW
)


def results_of(folder, name):
    path = folder / f"{name}.jsonl"
    return msgspec.convert(read_lines(path) if path.exists() else [], list[Answer])


def run(folder, cases, names, model, limit):
    needed = {t for case in cases[:FEW] for t in case.fields["gold_titles"]}
    with (
        library_without(set(), PAGES, folder / "whole") as whole,
        library_without(needed, PAGES, folder / "without") as without,
    ):
        warm = set()
        for place, case in enumerate(cases[:limit]):
            for name in names:
                if not len(results_of(folder, name)) <= place < QUESTIONS[name]:
                    continue
                strategy = name.removesuffix("-without")
                if strategy not in warm:
                    warm.add(strategy)
                    read_fixed_prompt(strategy, whole, model)
                library = whole if name == strategy else without
                given = case.text, library, model, readers_for("en")
                *_, answer = ask(*given, strategy=strategy, samples=SAMPLES)
                with (folder / f"{name}.jsonl").open("a", encoding="utf-8") as file:
                    print(json.dumps(asdict(answer)), file=file)


def read_fixed_prompt(strategy, library, model):
    """It is read once in an installation's life, and belongs to no question's time."""
    with contextlib.closing(ask("Why?", library, model, strategy=strategy, samples=1)) as events:
        next(event for event in events if isinstance(event, Draft | Answer))


def backed_up(first, second, is_enough):
    """Both parts are repeatable, so the paper's combinations follow from their results."""
    if is_enough:
        return first
    chosen = first if second.text is None else second
    return replace(chosen, usage=first.usage + second.usage, steps=first.steps + second.steps)


def has_half(vote):
    actions = [step.text for step in vote.steps if step.kind == "action" and step.by == "model"]
    winner = Action("Finish", vote.text or "")
    return 2 * sum(winner.repeats(Action("Finish", text[7:-1])) for text in actions) >= SAMPLES


def report(folder, cases, chart):
    results = {name: results_of(folder, name) for name in QUESTIONS}
    pairs = list(zip(results["react"], results["cot-sc"], strict=False))
    results["react+cot-sc"] = [backed_up(found, vote, found.grounded) for found, vote in pairs]
    results["cot-sc+react"] = [backed_up(vote, found, has_half(vote)) for found, vote in pairs]
    summaries = [summary_of(name, cases, answers) for name, answers in results.items() if answers]
    for summary in summaries:
        print(json.dumps(summary))
    if chart:
        drawn = [summary for summary in summaries if summary["strategy"] != "react-without"]
        drawn.sort(key=lambda summary: -summary["em"])
        title = "Exact match on HotpotQA with 95 % intervals, and time a question"
        chart.write_text(comparison_chart(drawn, title), encoding="utf-8")


def summary_of(name, cases, answers):
    """The time is over the questions that every strategy is asked."""
    items = [case.settled(answer) for case, answer in zip(cases, answers, strict=False)]
    few = summarize(name, items[:FEW], "en")
    return summarize(name, items, "en") | {
        "seconds_per_item": few["seconds_per_item"],
        "em_of_the_few": few["em"],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="*", choices=QUESTIONS, default=list(QUESTIONS))
    parser.add_argument("--split", choices=["tune", "eval"], default="eval")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--model", default="smollm3-3b")
    parser.add_argument("--chart", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    cases = read_cases(DATA / f"qa/hotpotqa-{options.split}.jsonl", None)
    with contextlib.closing(LlamaModel(find_model(options.model).path)) as model:
        run(options.folder, cases, options.only, model, options.limit)
    report(options.folder, cases, options.chart)


if __name__ == "__main__":
    main()

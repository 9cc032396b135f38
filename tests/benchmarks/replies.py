"""Replies to a file of questions, with a real model, scored and kept for reading.

python -m tests.benchmarks.replies CASES LIBRARY OUT [--limit N] [--alone] [--show]

A stopped run goes on. The model's outputs are kept beside OUT, so after a change to the engine
a run into another file repeats only what the change has touched. With --without, LIBRARY is a
file of pages, of which those that the questions need are left out.
"""

import argparse
import contextlib
import json
from dataclasses import asdict, replace
from pathlib import Path

import msgspec

from tests.benchmarks.kept_model import KeptModel
from tests.benchmarks.measure import library_without, read_lines
from wikitrail.engine.agent.steps import Answer
from wikitrail.engine.evaluation.summary import read_cases, summarize
from wikitrail.engine.llm.process import LlamaModel
from wikitrail.engine.meaning.readers import readers_for
from wikitrail.engine.models.shelf import find_model
from wikitrail.engine.questions.ask import ask
from wikitrail.index.shelf.libraries import open_library


def answers_in(path):
    rows = read_lines(path) if path.exists() else []
    return {row["id"]: msgspec.convert(row, Answer) for row in rows}


def run(cases, library, options):
    readers = None if options.alone else readers_for(library.info.language, options.threads)
    with contextlib.closing(LlamaModel(find_model(options.model).path, options.threads)) as llama:
        model = KeptModel(llama, options.out.with_name("outputs.sqlite"))
        for case in cases:
            if case.id in answers_in(options.out):
                continue
            model.saved_seconds = 0.0
            *_, answer = ask(case.text, library, model, readers, earlier=case.earlier)
            usage = replace(answer.usage, seconds=answer.usage.seconds + model.saved_seconds)
            with options.out.open("a", encoding="utf-8") as file:
                row = {"id": case.id, **asdict(replace(answer, usage=usage))}
                print(json.dumps(row, ensure_ascii=False), file=file)


def searches(items):
    """Of the questions that name their pages, how many had them at once, and how many later."""
    counts = {"both_in_opening": 0, "found_later": 0, "never_found": 0}
    for item in items:
        if needed := set(item.fields.get("gold_titles", ())):
            opening = next((step.evidence for step in item.result.steps if step.evidence), ())
            later = "found_later" if needed <= set(item.result.pages_seen) else "never_found"
            counts["both_in_opening" if needed <= {c.title for c in opening} else later] += 1
    return counts


def show(item):
    answer, fields = item.result, item.fields
    wanted = fields.get("expected") or fields.get("answers", fields.get("answer"))
    print(f"{item.id} {answer.understood or answer.question}\n  wanted: {wanted}")
    print(f"  {answer.mark} [{answer.text}]: {answer.reply!r}")


def library_for(cases, options):
    if not options.without:
        return contextlib.closing(open_library(options.library))
    needed = {title for case in cases for title in case.fields["gold_titles"]}
    return library_without(needed, Path(options.library), options.out.with_suffix(".library"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("library")
    parser.add_argument("out", type=Path)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--limit", type=int)
    parser.add_argument("--model", default="smollm3-3b")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--alone", action="store_true", help="with no ranker and no entailer")
    parser.add_argument("--without", action="store_true", help="leave the needed pages out")
    parser.add_argument("--show", action="store_true", help="print every reply")
    options = parser.parse_args()
    options.out.parent.mkdir(parents=True, exist_ok=True)
    cases = read_cases(options.cases, None)[options.skip :][: options.limit]
    with library_for(cases, options) as library:
        run(cases, library, options)
        language = library.info.language
    answers = answers_in(options.out)
    items = [case.settled(answers[case.id]) for case in cases]
    for item in items if options.show else ():
        show(item)
    print(json.dumps(summarize("react", items, language) | searches(items)))


if __name__ == "__main__":
    main()

"""Replies to a file of questions, with a real model, scored and kept for reading.

python -m tests.benchmarks.replies CASES LIBRARY OUT [--limit N] [--alone] [--show]

A stopped run goes on. The model's outputs are kept beside OUT, so after a change to the engine
a run into another file repeats only what the change has touched.
"""

import argparse
import contextlib
import json
from dataclasses import asdict, replace
from pathlib import Path

import msgspec

from tests.benchmarks.kept_model import KeptModel
from tests.benchmarks.measure import read_lines
from wikitrail.engine.agent.steps import Answer, Exchange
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
            if case["id"] in answers_in(options.out):
                continue
            model.saved_seconds = 0.0
            earlier = [Exchange(**exchange) for exchange in case.get("earlier") or ()]
            *_, answer = ask(case["question"], library, model, readers, earlier=earlier)
            usage = replace(answer.usage, seconds=answer.usage.seconds + model.saved_seconds)
            with options.out.open("a", encoding="utf-8") as file:
                row = {"id": case["id"], **asdict(replace(answer, usage=usage))}
                print(json.dumps(row, ensure_ascii=False), file=file)


def show(case, answer):
    wanted = case.get("expected") or case.get("answers", case.get("answer"))
    print(f"{case['id']} {answer.understood or answer.question}\n  wanted: {wanted}")
    print(f"  {answer.mark} [{answer.text}]: {answer.reply!r}")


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
    parser.add_argument("--show", action="store_true", help="print every reply")
    options = parser.parse_args()
    options.out.parent.mkdir(parents=True, exist_ok=True)
    cases = read_lines(options.cases)[options.skip :][: options.limit]
    with contextlib.closing(open_library(options.library)) as library:
        run(cases, library, options)
    answers = answers_in(options.out)
    for case in cases if options.show else ():
        show(case, answers[case["id"]])


if __name__ == "__main__":
    main()

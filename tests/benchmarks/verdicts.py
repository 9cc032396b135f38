"""Verdicts on a file of labelled claims, with real models, scored and kept for reading.

python -m tests.benchmarks.verdicts CASES LIBRARY OUT [--limit N] [--alone] [--show]

A stopped run goes on. The models' outputs are kept beside OUT, so after a change to the engine
a run into another file repeats only what the change has touched.
"""

import argparse
import contextlib
import json
import statistics
from dataclasses import asdict, replace
from pathlib import Path

import msgspec

from tests.benchmarks.kept_model import KeptModel, kept_readers
from tests.benchmarks.measure import read_lines
from wikitrail.engine.claims.check import check
from wikitrail.engine.claims.verdict import NOT_ENOUGH_INFO, REFUTES, Verdict
from wikitrail.engine.evaluation.scores import mean
from wikitrail.engine.evaluation.summary import read_cases
from wikitrail.engine.evaluation.verdicts import verdict_figures
from wikitrail.engine.llm.process import LlamaModel
from wikitrail.engine.meaning.readers import readers_for
from wikitrail.engine.models.shelf import find_model
from wikitrail.index.shelf.libraries import open_library

SURE = 0.9


def verdicts_in(path):
    rows = read_lines(path) if path.exists() else []
    return {row["id"]: msgspec.convert(row, Verdict) for row in rows}


def run(cases, library, options):
    done = verdicts_in(options.out)
    with contextlib.closing(LlamaModel(find_model(options.model).path, options.threads)) as llama:
        model = KeptModel(llama, options.out.with_name("outputs.sqlite"))
        readers = kept_readers(readers_for(library.info.language, options.threads), model)
        for case in (case for case in cases if case.id not in done):
            model.saved_seconds = 0.0
            *_, verdict = check(case.text, library, model, None if options.alone else readers)
            usage = replace(verdict.usage, seconds=verdict.usage.seconds + model.saved_seconds)
            with options.out.open("a", encoding="utf-8") as file:
                row = {"id": case.id, **asdict(replace(verdict, usage=usage))}
                print(json.dumps(row, ensure_ascii=False), file=file)


def is_right(item):
    return item.result.text == item.fields["label"]


def used_chat_model(item):
    return any(step.by == "model" for step in item.result.steps)


def marks_wrong_words(item):
    """By the claims that say which of their words are wrong."""
    marked, wrong = item.result.correction.wrong, item.fields["wrong"]
    return marked in wrong or wrong in marked


def further_figures(items):
    sure = [item for item in items if item.result.confidence >= SURE]
    refuted = [item for item in items if item.result.text == REFUTES and is_right(item)]
    corrected = [item for item in refuted if item.result.correction]
    clear = [item.result.usage.seconds for item in items if not used_chat_model(item)]
    return {
        "n": len(items),
        "right_of_decided": mean([is_right(i) for i in items if i.result.text != NOT_ENOUGH_INFO]),
        "sure": len(sure) / len(items),
        "right_of_sure": mean([*map(is_right, sure)]),
        "refuted_and_corrected": [len(refuted), len(corrected)],
        "marked_rightly": sum(marks_wrong_words(i) for i in corrected if "wrong" in i.fields),
        "clear": len(clear) / len(items),
        "median_seconds_if_clear": statistics.median(clear) if clear else None,
        "seconds": mean([item.result.usage.seconds for item in items]),
    }


def show(item):
    verdict = item.result
    print(f"{item.id} {item.text}\n  wanted: {item.fields['label']}")
    print(f"  {verdict.text} {verdict.confidence:.2f} {verdict.correction or ''}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("library")
    parser.add_argument("out", type=Path)
    parser.add_argument("--limit", type=int)
    parser.add_argument("--model", default="smollm3-3b")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--alone", action="store_true", help="with no ranker and no entailer")
    parser.add_argument("--show", action="store_true", help="print every verdict")
    options = parser.parse_args()
    options.out.parent.mkdir(parents=True, exist_ok=True)
    cases = read_cases(options.cases, options.limit)
    with contextlib.closing(open_library(options.library)) as library:
        run(cases, library, options)
    verdicts = verdicts_in(options.out)
    items = [case.settled(verdicts[case.id]) for case in cases]
    for item in items if options.show else ():
        show(item)
    print(json.dumps(verdict_figures(items) | further_figures(items)))


if __name__ == "__main__":
    main()

"""How often guided search and plain BM25 find what a question needs.

python -m tests.benchmarks.retrieval FOLDER [--split tune|eval]
"""

import argparse
import contextlib
import statistics
import time
from pathlib import Path

from tests.benchmarks.measure import DATA, build, read_lines
from wikitrail.index.search.guided import guided_search, plain_search
from wikitrail.index.shelf.libraries import open_library


def both_pages_found(questions, results, top):
    return statistics.mean(
        set(question["gold_titles"]) <= {found.page.title for found in pages[:top]}
        for question, pages in zip(questions, results, strict=True)
    )


def answer_shown(questions, results, top):
    return statistics.mean(
        any(
            answer in sentence.text
            for answer in question.get("answers", [question["answer"]])
            for found in pages[:top]
            for sentence in found.sentences
        )
        for question, pages in zip(questions, results, strict=True)
    )


def report(library, questions):
    for search in (plain_search, guided_search):
        started = time.perf_counter()
        results = [search(library, question["question"], 4) for question in questions]
        milliseconds = 1000 * (time.perf_counter() - started) / len(questions)
        print(
            f"  {search.__name__:14} needed pages in the top two "
            f"{both_pages_found(questions, results, 2):.1%}, in the top four "
            f"{both_pages_found(questions, results, 4):.1%}; answer in the top three snippets "
            f"{answer_shown(questions, results, 3):.1%}; {milliseconds:.0f} ms"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=["tune", "eval"], default="tune")
    options = parser.parse_args()
    for name in ("hotpotqa", "jsquad"):
        questions = read_lines(DATA / f"qa/{name}-{options.split}.jsonl")
        for backend in ("tantivy", "whoosh"):
            path = options.folder / f"{name}-{backend}"
            run = build([DATA / f"qa/{name}-pages.jsonl.gz"], path, backend=backend)
            print(f"{name}, {len(questions)} questions, {backend} (built in {run.seconds:.1f} s)")
            with contextlib.closing(open_library(str(path))) as library:
                report(library, questions)


if __name__ == "__main__":
    main()

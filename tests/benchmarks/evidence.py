"""What the opening search shows, with the ranker and without it. No chat model is needed.

python -m tests.benchmarks.evidence CASES LIBRARY [--limit N] [--misses]
"""

import argparse
import contextlib
import statistics
import time
from pathlib import Path

from tests.benchmarks.measure import read_lines
from wikitrail.engine.agent.actions import Action
from wikitrail.engine.meaning.readers import readers_for
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.wiki.by_meaning import MeaningWiki
from wikitrail.engine.wiki.guided import GuidedWiki
from wikitrail.engine.wiki.passages import SEARCH
from wikitrail.index.search.names import names
from wikitrail.index.shelf.libraries import open_library


def measure(name, wiki_for, cases, *, misses=False):
    pages, held, sizes, seconds = [], [], [], []
    for case in cases:
        started = time.perf_counter()
        step = wiki_for(case["question"]).act(Action(SEARCH, case["question"]))
        seconds.append(time.perf_counter() - started)
        sizes.append(len(step.text.encode()))
        pages.append(set(case.get("gold_titles", ())) <= {each.title for each in step.evidence})
        accepted = set(case.get("answers", [case.get("answer")])) - {"yes", "no"}
        held += [any(names(step.text, answer) for answer in accepted)] * bool(accepted)
        if misses and not (pages[-1] and (not accepted or held[-1])):
            print(f"{case['question']} {accepted} {case.get('gold_titles', '')}\n{step.text}\n")
    print(
        f"{name}: needed pages {sum(pages)} of {len(pages)}, answer {sum(held)} of {len(held)}, "
        f"{statistics.mean(sizes):.0f} bytes, median {statistics.median(seconds):.2f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("library")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    cases = [case for case in read_lines(options.cases) if not case.get("earlier")][: options.limit]
    with contextlib.closing(open_library(options.library)) as library:
        given = library, load_prompts(library.info.language)
        ranker = readers_for(library.info.language).ranker
        measure("search's order", lambda text: GuidedWiki(*given, text), cases)
        measure(
            "ranker", lambda text: MeaningWiki(*given, text, ranker), cases, misses=options.misses
        )


if __name__ == "__main__":
    main()

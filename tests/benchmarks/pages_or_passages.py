"""Should a document of the full-text index be a page, or a passage of it?

python -m tests.benchmarks.pages_or_passages FOLDER

HotpotQA's pages are single paragraphs, so each is lengthened with paragraphs of real articles, to
log-normal lengths. The same guided search then runs over an index of each kind.
"""

import argparse
import contextlib
import gzip
import json
import random
import time
from pathlib import Path

from tests.benchmarks.build_speed import articles
from tests.benchmarks.measure import DATA, build, folder_bytes, read_lines
from tests.benchmarks.retrieval import both_pages_found
from wikitrail.index.library.protocol import Hit
from wikitrail.index.search.guided import guided_search
from wikitrail.index.shelf.libraries import open_library
from wikitrail.index.wikitext.extractor import Extractor


class RankedByPassage:
    """The pages' library, with each page ranked by its best passage."""

    def __init__(self, pages, passages):
        self._pages = pages
        self._passages = passages

    def __getattr__(self, name):
        return getattr(self._pages, name)

    def rank(self, query, limit):
        best = {}
        for title, score in self._passages.rank(query, 3 * limit):
            best.setdefault(title.rpartition(" ¶")[0], score)
        return [Hit(*hit) for hit in best.items()][:limit]


def write_sources(folder):
    extractor, chance = Extractor("en", {}), random.Random(0)
    filler = [
        block.text
        for text in articles(DATA / "dumps/enwiki-2022-sample.xml.bz2")
        for block in extractor.extract(text, "").blocks
        if block.kind == "paragraph" and len(block.text) > 200
    ]
    with (
        gzip.open(DATA / "qa/hotpotqa-pages.jsonl.gz", "rt", encoding="utf-8") as real,
        (folder / "pages.jsonl").open("w") as pages,
        (folder / "passages.jsonl").open("w") as passages,
    ):
        for page in map(json.loads, real):
            texts = [page["text"], *chance.sample(filler, int(chance.lognormvariate(1.2, 1.1)))]
            print(json.dumps(page | {"text": "\n".join(texts)}), file=pages)
            for number, text in enumerate(texts):
                title = f"{page['title']} ¶{number}"
                print(json.dumps({"title": title, "text": text}), file=passages)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    write_sources(folder)
    questions = read_lines(DATA / "qa/hotpotqa-tune.jsonl")
    for kind in ("pages", "passages"):
        build([folder / f"{kind}.jsonl"], folder / kind)
    with (
        contextlib.closing(open_library(str(folder / "pages"))) as pages,
        contextlib.closing(open_library(str(folder / "passages"))) as passages,
    ):
        for kind, library in (("pages", pages), ("passages", RankedByPassage(pages, passages))):
            started = time.perf_counter()
            results = [guided_search(library, question["question"], 4) for question in questions]
            milliseconds = 1000 * (time.perf_counter() - started) / len(questions)
            size = folder_bytes(folder / kind / "index" / "tantivy")
            print(
                f"{kind:9} both needed pages in the top four "
                f"{both_pages_found(questions, results, 4):.1%}; {milliseconds:.0f} ms; "
                f"index {size / 1e6:.0f} MB"
            )


if __name__ == "__main__":
    main()

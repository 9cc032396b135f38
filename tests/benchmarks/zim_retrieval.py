"""Search in a ZIM used in place, beside a library built from the same file.

python -m tests.benchmarks.zim_retrieval FOLDER [--split tune|eval]
"""

import argparse
import contextlib
import gzip
import json
from pathlib import Path

from tests.benchmarks.measure import DATA, build, read_lines
from tests.benchmarks.retrieval import report
from tests.index.zim.writing import article, write_zim
from wikitrail.index.shelf.libraries import open_library


def zim_of(name, language, folder):
    path = folder / f"{name}.zim"
    if not path.exists():
        with gzip.open(DATA / f"qa/{name}-pages.jsonl.gz") as lines:
            pages = ((p["title"], article(p["title"], p["text"])) for p in map(json.loads, lines))
            write_zim(path, pages, language=language)
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=["tune", "eval"], default="tune")
    options = parser.parse_args()
    for name, language in (("hotpotqa", "eng"), ("jsquad", "jpn")):
        questions = read_lines(DATA / f"qa/{name}-{options.split}.jsonl")
        zim, built = zim_of(name, language, options.folder), options.folder / f"{name}-from-zim"
        build([zim], built)
        for way, path in (("in place", zim), ("built with Tantivy", built)):
            print(f"{name}, {len(questions)} questions, {way}")
            with contextlib.closing(open_library(str(path))) as library:
                report(library, questions)


if __name__ == "__main__":
    main()

"""A whole build beside two extractors that only extract, on the same bz2 dump.

python -m tests.benchmarks.build_speed FOLDER [--wikiextractor PYTHON]
"""

import argparse
import bz2
import re
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import mwparserfromhell

from tests.benchmarks.measure import DATA, build, folder_bytes, watch


def articles(dump):
    """The wikitext of each article, streamed."""
    with bz2.open(dump) as stream:
        for _, page in ElementTree.iterparse(stream):
            if page.tag.endswith("}page"):
                if page.findtext("{*}ns") == "0" and page.find("{*}redirect") is None:
                    yield page.findtext("{*}revision/{*}text")
                page.clear()


def repeat_sample(sample, dump, megabytes):
    """Write the sample again and again under new titles. Gives the bytes of wikitext."""
    size = sum(len(text.encode()) for text in articles(sample))
    copies = -(-megabytes * 10**6 // size)
    xml = bz2.decompress(sample.read_bytes()).decode()
    start, end = xml.index("  <page>"), xml.rindex("</mediawiki>")
    with bz2.open(dump, "wt", encoding="utf-8") as file:
        file.write(xml[:start])
        for copy in range(1, copies + 1):
            pages = xml[start:end].replace("</title>", f" {copy}</title>")
            pages = re.sub(r'(<redirect title="[^"]*)', rf"\g<1> {copy}", pages)
            file.write(re.sub(r"(</ns>\s*<id>)(\d+)", rf"\g<1>\g<2>{copy:03}", pages))
        file.write(xml[end:])
    return copies * size


def strip_code(dump):
    """Print the seconds spent in mwparserfromhell itself."""
    seconds = 0.0
    for text in articles(dump):
        started = time.perf_counter()
        mwparserfromhell.parse(text).strip_code()
        seconds += time.perf_counter() - started
    print(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=Path, default=DATA / "dumps/enwiki-2022-sample.xml.bz2")
    parser.add_argument("--megabytes", type=int, default=100)
    parser.add_argument("--wikiextractor", help="a Python that has WikiExtractor installed")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    dump, library = options.folder / "repeated.xml.bz2", options.folder / "library"
    size = repeat_sample(options.sample, dump, options.megabytes)

    program = f"import sys, {__spec__.name} as this; this.strip_code(sys.argv[1])"
    bare = watch([sys.executable, "-c", program, dump], cores=1)
    seconds = {"strip_code, 1 core": bare.seconds, "  without bz2 and XML": float(bare.output)}
    if options.wikiextractor:
        command = [options.wikiextractor, "-m", "wikiextractor.WikiExtractor", dump, "-q"]
        command += ["--no-templates", "--processes", 1, "-o", options.folder / "extracted"]
        seconds["WikiExtractor, 1 core"] = watch(command, cores=1).seconds
    one, two = (build([dump], library, cores=cores).seconds for cores in (1, 2))
    seconds |= {"wikitrail, 1 core": one, "wikitrail, 2 cores": two}

    print(f"{size / 1e6:.0f} MB of wikitext; {dump.stat().st_size / 1e6:.0f} MB as bz2")
    for name, taken in seconds.items():
        print(f"{name:24}{taken:7.1f} s{size / 1e6 / taken:7.2f} MB/s{bare.seconds / taken:6.2f} x")
    print(f"two cores: {one / two:.2f} x one; library: {folder_bytes(library) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()

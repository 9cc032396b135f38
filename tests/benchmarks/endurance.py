"""Memory and open files over many questions in one process, its model's process included."""

import argparse
import json
from itertools import islice
from pathlib import Path

import psutil

from wikitrail.engine import api


def footprint():
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    memory = sum(process.memory_info().rss for process in processes)
    return memory, sum(process.num_fds() for process in processes), len(processes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, nargs="+", help="JSON Lines")
    parser.add_argument("--library", default="sample")
    parser.add_argument("--model", default="smollm2-135m")
    parser.add_argument("--limit", type=int, default=200)
    options = parser.parse_args()
    text = "".join(path.read_text(encoding="utf-8") for path in options.questions)
    with api.open_library(options.library) as library, api.load_model(options.model) as model:
        lines = islice(text.splitlines(), options.limit)
        for done, line in enumerate(lines, 1):
            api.ask(json.loads(line)["question"], library, model).result()
            if done % 20 == 0:
                memory, files, processes = footprint()
                print(
                    f"{done}: {memory / 1e6:.0f} MB, {files} files, {processes} processes",
                    flush=True,
                )


if __name__ == "__main__":
    main()

"""Memory and open files over many questions in one process, its model's process included.

python -m tests.benchmarks.endurance QUESTIONS.jsonl LIBRARY [MODEL [COUNT]]
"""

import json
import sys
from itertools import islice
from pathlib import Path

import psutil

from wikitrail.engine import api


def footprint():
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    memory = sum(process.memory_info().rss for process in processes)
    return memory, sum(process.num_fds() for process in processes), len(processes)


def main(questions, name, weights="smollm2-135m", count="200"):
    with api.open_library(name) as library, api.load_model(weights) as model:
        lines = islice(Path(questions).read_text(encoding="utf-8").splitlines(), int(count))
        for done, line in enumerate(lines, 1):
            api.ask(json.loads(line)["question"], library, model).result()
            if done % 20 == 0:
                memory, files, processes = footprint()
                print(
                    f"{done}: {memory / 1e6:.0f} MB, {files} files, {processes} processes",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])

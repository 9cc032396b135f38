"""Put questions with known answers to a real model, and count the right, cited answers.

python -m tests.benchmarks.answers LIBRARY [--questions FILE] [--model NAME]

The file's table of the library's name holds the questions; the default is the samples' own.
"""

import argparse
import contextlib
import statistics
import tomllib
from importlib import resources
from pathlib import Path

from wikitrail.engine.llm.process import LlamaModel
from wikitrail.engine.meaning.readers import readers_for
from wikitrail.engine.models.shelf import find_model
from wikitrail.engine.questions.ask import ask
from wikitrail.index.shelf.libraries import open_library


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library")
    samples = resources.files("wikitrail.index.shelf.samples") / "questions.toml"
    parser.add_argument("--questions", type=Path, default=samples)
    parser.add_argument("--model", default="smollm3-3b")
    options = parser.parse_args()
    with (
        contextlib.closing(open_library(options.library)) as library,
        contextlib.closing(LlamaModel(find_model(options.model).path)) as model,
    ):
        cases = tomllib.loads(options.questions.read_text(encoding="utf-8"))[library.info.name]
        readers = readers_for(library.info.language)
        model.load()
        passed, rights, seconds = 0, 0, []
        for case in cases:
            *_, answer = ask(case["question"], library, model, readers)
            right = not answer.declined and any(each in answer.reply for each in case["answers"])
            cited = set(case["pages"]) <= {citation.title for citation in answer.citations}
            passed += right and cited and answer.grounded
            rights += right
            seconds.append(answer.usage.seconds)
            print(f"{case['question']}\n  {answer.reply!r}: {right=} {cited=} {answer.grounded=}")
            for citation in answer.citations:
                print(f"    {citation.title} ({citation.section}): {citation.quote}", flush=True)
    print(f"of {len(cases)}: {rights} right; {passed} right, cited and grounded")
    print(f"median: {statistics.median(seconds):.1f} s")


if __name__ == "__main__":
    main()

"""Checks planted_errors.md, a model-written page in which {{these marks}} enclose the errors."""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the draft and its report")
    parser.add_argument("--library", required=True, help="built from the 2022 English sample")
    parser.add_argument("--model", default="smollm3-3b")
    options = parser.parse_args()
    parts = re.split(r"\{\{|\}\}", Path(__file__).with_suffix(".md").read_text(encoding="utf-8"))
    errors = [len("".join(parts[:place])) for place in range(1, len(parts), 2)]
    options.folder.mkdir(parents=True, exist_ok=True)
    draft = options.folder / "draft.md"
    draft.write_bytes("".join(parts).encode())
    command = [sys.executable, "-m", "wikitrail.scripts", "check", "--json", "--document", draft]
    command += ["--report", draft.with_suffix(".html")]
    command += ["--library", options.library, "--model", options.model]
    counts = Counter()
    for line in subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines():
        record = json.loads(line)
        truth = "error" if any(record["start"] <= at < record["end"] for at in errors) else "other"
        verdict = record.get("verdict", "passed over")
        counts[truth, verdict] += 1
        print(f"{truth:6} {verdict:16} {record.get('confidence', ''):<7} {record['claim']}")
    for (truth, verdict), count in sorted(counts.items()):
        print(f"{count:3} {truth} -> {verdict}")


if __name__ == "__main__":
    main()

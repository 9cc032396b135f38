"""Follows docs/air-gap.md word for word: packs here, then installs with no network (Linux only).

python -m tests.benchmarks.air_gap
"""

import argparse
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "air-gap.md"


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    packing, installing = re.findall(r"```sh\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    with tempfile.TemporaryDirectory() as scratch:
        stick, home, python = (Path(scratch, name) for name in ("stick", "far home", "python"))
        stick.mkdir()
        home.mkdir()
        own = f'wikitrail() {{ "{sys.executable}" -m wikitrail.scripts "$@"; }}\n'
        subprocess.run(["bash", "-ec", own + packing], cwd=stick, check=True)
        venv.create(python, with_pip=False)
        bare = {"HOME": str(home), "PATH": f"{python / 'bin'}:/usr/bin:/bin", "LANG": "C.UTF-8"}
        cut_off = ["unshare", "-rn", "bash", "-ec", installing]
        printed = subprocess.check_output(cut_off, cwd=stick, env=bare, encoding="utf-8")
        print(printed)
        assert re.search(r"^Answer\W+.*2000", printed, re.MULTILINE), "The answer is not 2000."
        assert [path.name for path in home.glob("*/*/*")] == ["wikitrail"], "Files lie elsewhere."


if __name__ == "__main__":
    main()

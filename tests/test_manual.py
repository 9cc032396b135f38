"""The manual cannot drift from the product."""

import re
from pathlib import Path

import pytest

from tests.command_line import flags_by_command

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def test_every_example_uses_flags_that_its_command_has():
    known = flags_by_command()
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    examples = re.findall(r"(?:^|`)(wikitrail [^`#\n]*--[^`#\n]*)", manual, re.MULTILINE)
    assert examples
    for example in examples:
        command = max((name for name in known if example.startswith(f"{name} ")), key=len)
        assert set(re.findall(r"--[a-z-]+", example)) <= {"--help", *known[command]}, example


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        if not path.exists() or (anchor and anchor not in anchors(path)):
            broken.append(target)
    assert broken == []


@pytest.mark.parametrize("page", ["docs/architecture.md", "CONTRIBUTING.md"])
def test_every_file_that_a_guide_names_exists(page):
    named = re.findall(r"`([a-z_]+/[a-z_/]*(?:\.py|\.toml|/))`", (ROOT / page).read_text("utf-8"))
    folders = [ROOT, ROOT / "engine", ROOT / "index"]
    missing = [name for name in named if not any((folder / name).exists() for folder in folders)]
    assert named and [name for name in missing if not name.endswith("xx.toml")] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

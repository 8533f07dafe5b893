"""The manual's links lead somewhere, the files that it names exist, and its options are today's."""

import re
from pathlib import Path

import pytest

from testkit import option_reference

_CODE_BLOCK = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
_LINK = re.compile(r'(?:\]\(|src=")([^)"\s]+)')


def prose_of(page: Path) -> str:
    return _CODE_BLOCK.sub("", page.read_text("utf-8"))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> list[str]:
    broken = []
    for link in _LINK.findall(prose_of(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / (path or page.name)
        if ":" not in path and (not target.exists() or (anchor and anchor not in anchors_of(target))):
            broken.append(link)
    return broken


def test_every_relative_link_and_anchor_resolves(root):
    pages = [root / "README.md", root / "CHANGELOG.md", *(root / "docs").rglob("*.md")]
    assert [(page.name, link) for page in pages for link in broken_links(page)] == []


def test_a_missing_file_picture_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## `scan` and `score`\n```sh\n# comment\n```\n"
        "[a](#scan-and-score) [b](page.md#scan-and-score) [c](https://example.org/#top)\n"
        '[d](gone.md) [e](#comment) <img src="gone.png">\n'
    )
    assert broken_links(page) == ["gone.md", "#comment", "gone.png"]


def test_the_readme_links_to_every_page(root):
    linked = {link.partition("#")[0] for link in _LINK.findall(prose_of(root / "README.md"))}
    assert {f"docs/{page.name}" for page in (root / "docs").glob("*.md")} - linked == set()


def test_the_architecture_names_only_files_that_exist(root):
    named = re.findall(r"`([\w/]+\.py)`", prose_of(root / "docs/architecture.md"))
    assert named
    assert [
        name for name in named if not (root / name).exists() and not (root / "sheetkit" / name).exists()
    ] == []


def test_the_option_reference_is_up_to_date():
    page = option_reference.PAGE.read_text("utf-8")
    assert page == option_reference.updated(page), "Run: python -m testkit.option_reference"
    assert option_reference.updated(page.replace("`--matching`", "`--same`")) == page


@pytest.mark.parametrize(
    "name",
    ["first-game", "printing", "scanning", "results", "coach", "puzzles", "rules", "gempacked", "cards"],
)
def test_a_players_page_has_no_words_of_ours(root, name):
    words = _LINK.sub("", prose_of(root / "docs" / f"{name}.md"))
    assert (
        re.findall(r"\b(?:JSON|routes?|leaf|leaves|pinned|dealt|logs?|logged)\b|/api", words, re.IGNORECASE)
        == []
    )

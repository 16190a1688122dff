"""Every link in the README and the manual leads somewhere, and every page can be found."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def parts(page, *kinds):
    return [part for token in tokens(page) for part in token.children or () if part.type in kinds]


def links(page):
    """The file and the anchor of each link or picture that is in this repository."""
    for part in parts(page, "link_open", "image"):
        address = urlsplit(part.attrs.get("href") or part.attrs["src"])
        if not address.scheme:
            yield (page.parent / unquote(address.path)).resolve() if address.path else page, unquote(address.fragment)


def anchors(page):
    """As GitHub makes them from headings."""
    seen = Counter()
    for opening, heading in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(part.content for part in heading.children)
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def linked_from(pages):
    return {file for page in pages for file, _ in links(page)}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.relative_to(ROOT)}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_is_in_the_readme_or_in_an_index_that_is():
    indexes = [README, *(file for file in linked_from([README]) if file.name == "README.md")]
    assert set(PAGES) - {README} - linked_from(indexes) == set()


def test_every_picture_is_shown_and_described():
    assert set((DOCS / "pictures").iterdir()) - linked_from(PAGES) == set()
    assert [part.attrs["src"] for page in PAGES for part in parts(page, "image") if not part.content] == []

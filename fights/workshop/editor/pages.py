"""The editor's pages: a few sections, and a page for each thing that the author has named."""

from dataclasses import dataclass
from urllib.parse import urlencode

from fights.workshop.editor import known
from fights.workshop.editor.shapes import Items, Named, Record
from fights.workshop.editor.spots import Spot
from fights.workshop.editor.words import WORDS


@dataclass
class Page:
    title: str
    spots: list[Spot]
    help: str = ""
    is_section: bool = False

    @property
    def address(self) -> str:
        return address_of(self.spots[0].name)

    @property
    def above(self) -> "Page | None":
        return None if self.is_section or not self.spots[0].parent else page_of(self.spots[0].parent)

    @property
    def contents(self) -> list[str]:
        """The names of what it holds."""
        holders = [spot for spot in self.spots if isinstance(spot.shape, Named)]
        named = [title for spot in holders for title in known.titles(spot.parts).values()]
        listed = (each for spot in self.spots if isinstance(spot.shape, Items) for each in spot.parts.values())
        return named + [str(each["name"]) for each in map(known.table, listed) if each.get("name")]


def address_of(name: str) -> str:
    return f"?{urlencode({'at': name})}"


def sections(book: Spot) -> list[Page]:
    placed = {key for section in WORDS["sections"] for key in section["keys"]}
    others = [key for key, shape in book.shapes.items() if key not in placed and not shape.words.fixed]
    listed = WORDS["sections"] + ([{"title": "More", "keys": others, "help": ""}] if others else [])
    return [Page(each["title"], [*map(book.child, each["keys"])], each["help"], is_section=True) for each in listed]


def page_of(spot: Spot) -> Page | None:
    """The page that shows it."""
    *inner, book = spot.upwards()
    for each in inner:
        if each.parent and isinstance(each.parent.shape, Named):
            return Page(known.title(each.key, each.value), [each])
    key = inner[-1].key if inner else ""
    return next((page for page in sections(book) if key in [each.key for each in page.spots]), None)


def has_columns(spot: Spot) -> bool:
    """Whether its row in a table has all that it usually needs."""
    if not isinstance(spot.shape, Record):
        return False
    has_some = bool(spot.shape.others_go_in) or any(shape.words.column for shape in spot.shapes.values())
    return has_some and known.kind_of(spot.value) == "number"

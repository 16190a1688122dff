"""What a book holds, in order: a cover, a title page, the contents, the cast and the chapters."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import PurePath
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from django.conf import settings

from fights.exports.book import pictures, xhtml
from fights.exports.book.container import zipped
from fights.exports.log import batches, text_of, unfolded
from fights.models import Fight, Post, Seat

File = tuple[str, bytes]

MEDIA_TYPES = {".xhtml": "application/xhtml+xml", ".css": "text/css", ".jpg": "image/jpeg", ".png": "image/png"}


def write_book(*chapters: Fight, story_only: bool) -> Iterator[bytes]:
    return zipped(Book(chapters, story_only=story_only).files())


class Book:
    def __init__(self, chapters: Sequence[Fight], *, story_only: bool) -> None:
        self.chapters, self.story_only = chapters, story_only
        self.title, self.cast = chapters[0].title, _cast_of(chapters)
        self.context = {"title": self.title, "chapters": chapters, "cast": self.cast, "mechanics": not story_only}

    def files(self) -> Iterator[File]:
        """The package file lists the others, so it comes last."""
        yield "META-INF/container.xml", self._page("container.xml")
        names = []
        for name, content in chain(self._front_matter(), *map(self._chapter, range(1, len(self.chapters) + 1))):
            names.append(name)
            yield f"book/{name}", content
        fingerprints = " ".join(each.commitment for each in self.chapters)
        package = {
            "identifier": uuid5(NAMESPACE_OID, f"{fingerprints} {self.story_only}").urn,
            "modified": max(each.updated_at for each in self.chapters),
            "items": [(name, MEDIA_TYPES[PurePath(name).suffix]) for name in names],
            "pages": [name for name in names if name.endswith(".xhtml")],
        }
        yield "book/package.opf", self._page("package.opf", **package)

    def _front_matter(self) -> Iterator[File]:
        yield "book.css", (settings.ASSETS / "static/css/book.css").read_bytes()
        yield "cover.jpg", pictures.cover(self.title, self.cast)
        for portrait in {seat.portrait for seat in self.cast if seat.portrait}:
            yield f"face-{portrait.pk}.png", pictures.face(portrait)
        yield "cover.xhtml", self._page("cover.xhtml")
        yield "title.xhtml", self._page("title.xhtml", is_mature=any(each.is_mature for each in self.chapters))
        yield "contents.xhtml", self._page("contents.xhtml")
        if self.cast:
            described = [(seat, xhtml.prose(seat.description, story_only=self.story_only)) for seat in self.cast]
            yield "cast.xhtml", self._page("cast.xhtml", described=described)

    def _chapter(self, number: int) -> Iterator[File]:
        """A long one is several files, since an e-reader loads each whole."""
        fight = self.chapters[number - 1]
        scene = xhtml.prose(fight.scene, fight.scene_marks, story_only=self.story_only)
        for part, posts in enumerate(batches(fight) if fight.last_number else [[]], 1):
            context = {
                "fight": fight,
                "names": fight.names,
                "number": number,
                "scene": scene,
                "entries": list(map(self._entry, posts)),
                "opens": part == 1,
                "closes": not posts or posts[-1].number == fight.last_number,
            }
            yield f"chapter-{number}-{part}.xhtml", self._page("chapter.xhtml", **context)

    def _entry(self, post: Post) -> dict[str, Any]:
        text = text_of(post, story_only=self.story_only)
        events = [] if self.story_only else [event for _, event in unfolded(post.events) if event.kind != "place"]
        return {
            "post": post,
            "text": xhtml.prose(text, post.text_marks, story_only=self.story_only),
            "telling": xhtml.prose(post.telling, post.telling_marks, story_only=self.story_only),
            "events": events,
        }

    def _page(self, template: str, **more: Any) -> bytes:
        return xhtml.page(template, self.context | more)


def _cast_of(chapters: Sequence[Fight]) -> list[Seat]:
    """Each fighter once, as they first appear, so that the page gives nothing away."""
    first: dict[object, Seat] = {}
    for seat in (seat for fight in chapters for seat in fight.cast if not seat.is_open):
        first.setdefault((seat.player_id, seat.name), seat)
    return list(first.values())

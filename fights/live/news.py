"""What readers are missing, rendered once for all of them. It holds nothing that differs by reader."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.functional import cached_property

from fights.core.reading import to_show
from fights.models import Fight, Post

Frame = dict[str, Any]

POSTS_A_FRAME = 50
LARGEST_FRAME = 200_000  # characters of posts, give or take the last
PARTS_OF_PLAY = ("bar", "now")  # which any post can alter
PARTS_OF_THE_SETUP = ("heading", "scene", "opening", "ending", "sheets", "dice")


class Place(NamedTuple):
    """How far a reader has got."""

    change: int
    version: int = -1


class FrameRenderer:
    """Renders a run of changed posts once, and gives each reader the slice that they lack."""

    def __init__(self, fight: Fight, posts: Sequence[Post]) -> None:
        self.fight, self.context = fight, {"fight": fight, "names": fight.names, "standing": fight.standing}
        self.posts: list[tuple[int, Frame]] = []
        size = 0
        for post in posts:
            html = render_to_string("thread/post.html", {**self.context, "post": post})
            self.posts.append((post.change, {"number": post.number, "text": post.text, "html": html}))
            if (size := size + len(html)) > LARGEST_FRAME:
                break
        is_cut_short = size > LARGEST_FRAME or len(posts) == POSTS_A_FRAME
        self.reach = self.posts[-1][0] if is_cut_short else fight.last_change

    @classmethod
    def since(cls, fight: Fight, change: int) -> "FrameRenderer":
        changed = fight.posts.filter(change__gt=change, change__lte=fight.last_change).order_by("change")
        return cls(fight, to_show(fight, changed[:POSTS_A_FRAME]) if change < fight.last_change else [])

    def frame(self, place: Place) -> Frame:
        """Takes a page from that place to the frame's `change`. If `more`, it is not there yet."""
        more = self.reach < self.fight.last_change
        frame = {
            "type": "news",
            "after": place.change,
            "change": self.reach,
            "more": more,
            "version": self.fight.version,
            "posts": [post for change, post in self.posts if change > place.change],
        }
        if more:
            return frame | {"parts": []}
        if place.version >= self.fight.setup_version:
            return frame | {"since": self.fight.setup_version, "parts": self.parts_of_play}
        return frame | {"parts": [*self.parts_of_the_setup, *self.parts_of_play]}

    @cached_property
    def parts_of_play(self) -> list[str]:
        return self._parts(PARTS_OF_PLAY)

    @cached_property
    def parts_of_the_setup(self) -> list[str]:
        return self._parts(PARTS_OF_THE_SETUP)

    def _parts(self, names: Iterable[str]) -> list[str]:
        return [render_to_string(f"thread/{name}.html", self.context) for name in names]


def news_in_hand(fight: Fight) -> Frame:
    """The frame of the post that this instance has just saved. It takes no query."""
    return FrameRenderer(fight, fight.written).frame(Place(fight.last_change - 1, fight.setup_version))


def fits(frame: Frame, change: int, version: int) -> bool:
    """Whether a frame from `news_in_hand` is all that a reader at this place lacks."""
    return bool(change == frame["after"] and frame["since"] <= version < frame["version"])


def encoded(frame: Frame) -> str:
    return json.dumps(frame, ensure_ascii=False)

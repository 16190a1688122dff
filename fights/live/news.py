"""What a reader is missing, rendered once for all of them. It holds nothing that differs by reader."""

import json
from collections.abc import Iterable
from typing import Any

from django.template.loader import render_to_string

from fights.core.reading import with_seats
from fights.models import Fight

Frame = dict[str, Any]
Place = tuple[int, int]  # a change number, and a version of the fight

POSTS_A_FRAME = 50
SHARED_PARTS = ("bar", "opening", "ending", "sheets", "dice")


def news(fight: Fight, after: int) -> Frame:
    """Takes a page from change number `after` to the frame's `change`. If `more`, it is not there yet."""
    changed = fight.posts.filter(change__gt=after, change__lte=fight.last_change).order_by("change")
    posts = with_seats(fight, changed[:POSTS_A_FRAME])
    change = posts[-1].change if len(posts) == POSTS_A_FRAME else fight.last_change
    context = {"fight": fight, "names": fight.names}
    return {
        "type": "news",
        "after": after,
        "change": change,
        "more": change < fight.last_change,
        "version": fight.version,
        "posts": [
            {"number": p.number, "text": p.text, "html": render_to_string("thread/post.html", {**context, "post": p})}
            for p in posts
        ],
        "parts": [render_to_string(f"thread/{part}.html", context) for part in SHARED_PARTS],
    }


class FrameRenderer:
    """Makes one room's frames. Readers who had its last one are spared the parts that have not changed since."""

    def __init__(self) -> None:
        self.version: int | None = None
        self.parts: list[str] = []
        self.latest: Frame = {}  # the frame of the last change alone, with every part

    def run(self, fight_id: int, places: Iterable[Place]) -> tuple[Fight | None, dict[Place, Frame]]:
        """The fight as it is now, and a frame for each of those places that is behind it."""
        fight = Fight.objects.filter(pk=fight_id).first()
        if fight is None:
            return None, {}
        behind = [(change, version) for change, version in places if version != fight.version]
        whole = {change: news(fight, change) for change in {change for change, _ in behind}}
        frames = {(change, version): self._abridged(whole[change], version) for change, version in behind}
        if behind:
            self.version, self.parts = fight.version, whole[behind[0][0]]["parts"]
            self.latest = whole.get(fight.last_change - 1, {})
        return fight, frames

    def _abridged(self, frame: Frame, version: int) -> Frame:
        if version != self.version:
            return frame
        return frame | {"since": version, "parts": [part for part in frame["parts"] if part not in self.parts]}


def encoded(frame: Frame) -> str:
    return json.dumps(frame, ensure_ascii=False)

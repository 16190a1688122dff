"""A fight, or a piece of one, as marked-up text in any dialect."""

from collections.abc import Iterator

import regex

from fights.exports.dialects import Dialect, Row
from fights.exports.log import batches, text_of, unfolded
from fights.models import Fight, Post, Seat
from fights.prose import LATEST_MARKS
from rulesets.events import Event
from rulesets.forms.summary import Line
from rulesets.status import Standing, Status
from rulesets.words import SEAT_MARK, who

RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Control}]")


def write_text(dialect: Dialect, fight: Fight, *, story_only: bool) -> Iterator[str]:
    scribe = Scribe(dialect, fight, story_only=story_only)
    yield f"{scribe.opening()}\n\n"
    for posts in batches(fight):
        yield from (f"{written}\n\n" for post in posts if (written := scribe.post(post, with_status=True)))
    yield f"{scribe.ending()}\n"


class Scribe:
    def __init__(self, dialect: Dialect, fight: Fight, *, story_only: bool = False) -> None:
        self.dialect, self.fight, self.story_only = dialect, fight, story_only
        self.names = {who(seat.number): _isolated(seat.name) for seat in fight.cast}

    def opening(self) -> str:
        fight, dialect = self.fight, self.dialect
        warnings = [Row("Mature", "for adults only")] if fight.is_mature else []
        warnings += [Row("Content note", fight.content_note)] if fight.content_note else []
        title = dialect.heading(fight.title, 1)
        scene = self._prose(fight.scene, fight.scene_marks)
        stakes = dialect.rows([Row("At stake", fight.stakes)] if fight.stakes else [])
        story = [dialect.rows(warnings), title, dialect.line(self._row("", fight.billing)), stakes, scene]
        if self.story_only:
            return _paragraphs(*story)
        return _paragraphs(
            *story,
            dialect.heading(fight.ruleset_name, 2),
            self._card(fight.house_rules),
            *(self.sheet(seat) for seat in fight.cast if not seat.is_open),
            self._referee(fight.opening_events),
        )

    def post(self, post: Post, *, with_status: bool = False) -> str:
        """Empty if the post has nothing to show."""
        told = self._prose(post.telling, post.telling_marks)
        outcome = [Event("note", post.outcome)] if post.outcome else []
        body = _paragraphs(
            self._prose(text_of(post, story_only=self.story_only), post.text_marks),
            self._referee([event for event in post.events if event.kind != "place"] + outcome),
            told and self.dialect.heading(f"{post.teller} tells it{post.telling_credit}", 3),
            told,
        )
        if self.story_only:
            return body and _paragraphs(self.dialect.heading(post.byline + post.text_credit, 2), body)
        heading = self.dialect.heading(f"{_isolated(post.byline)}{post.text_credit} · post {post.number}", 2)
        return _paragraphs(heading, body, self.status(post.standing) if with_status else "")

    def status(self, standing: Standing | None) -> str:
        fighters = enumerate(standing.fighters if standing else [])
        return self.dialect.rows([self._row(who(seat), _with_changed_stats(status)) for seat, status in fighters])

    def one_line(self, post: Post, seat: int, status: Status) -> str:
        """The form that forum fighters sign a post with: effects, meters, roll."""
        rolls = "; ".join(str(event.dice) for _, event in unfolded(post.events) if event.dice and event.seat == seat)
        return self.dialect.line(self._row("", f"{status} | Roll {rolls}" if rolls else str(status)))

    def sheet(self, seat: Seat) -> str:
        return _paragraphs(self.dialect.heading(seat.name, 2), self._prose(seat.description), self._card(seat.card))

    def ending(self) -> str:
        fight = self.fight
        headline = self.dialect.heading(self._named(fight.headline) if fight.has_ended else "To be continued", 2)
        if self.story_only:
            return headline
        dice = [Row("Fingerprint (SHA-256)", fight.commitment), Row("Seed", fight.revealed_seed or "sealed")]
        return _paragraphs(headline, self.dialect.referee([*dice, Row("Salt", fight.salt)] if fight.standing else dice))

    def _prose(self, text: str, marks: int = LATEST_MARKS) -> str:
        return self.dialect.prose(text, story_only=self.story_only, marks=marks)

    def _referee(self, events: list[Event]) -> str:
        if self.story_only:
            return ""
        return self.dialect.referee([self._row("", str(event), depth) for depth, event in unfolded(events)])

    def _card(self, lines: list[Line]) -> str:
        return self.dialect.rows([self._row(line.label, line.value) for line in lines])

    def _row(self, label: str, text: str, depth: int = 0) -> Row:
        return Row(self._named(label), self._named(text), depth)

    def _named(self, text: str) -> str:
        """A mark that is no seat's was typed by someone, and stays."""
        return SEAT_MARK.sub(lambda mark: self.names.get(mark[0], mark[0]), text)


def _isolated(name: str) -> str:
    """As <bdi> does, so that a name written right to left cannot turn the sums around it."""
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if RIGHT_TO_LEFT.search(name) else name


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _with_changed_stats(status: Status) -> str:
    changed = [f"{stat.label} {stat.value} (from {stat.base})" for stat in status.stats if stat.value != stat.base]
    return " | ".join([str(status), *changed])

"""The record: a fight script, with its posts and fair dice. docs/programmers/files.md has its format."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from fights.exports.log import batches
from fights.models import Fight, Post, Seat
from rulesets.ruleset import Json
from rulesets.scripts import naming
from rulesets.status import Standing
from rulesets.verify import FORMAT, outline, script_entry
from rulesets.words import SEAT_MARK

BULKY_COLUMNS = ("text", "telling", "events", "state", "standing")


def post_as_json(post: Post) -> Json:
    return {
        "number": post.number,
        "seat": _seat_number(post.seat),
        "byline": post.byline,
        "created_at": post.created_at.isoformat(),
        "edited_at": post.edited_at and post.edited_at.isoformat(),
        "text": post.text,
        "telling": post.telling,
        "text_marks": post.text_marks,
        "telling_marks": post.telling_marks,
        "text_by_model": post.text_by_model,
        "telling_by_model": post.telling_by_model,
        "hidden": post.is_hidden,
        "teller": _seat_number(post.teller),
        "move": post.move,
        "dice": _faces(post.rolls),
        "events": msgspec.to_builtins(post.events),
        "outcome": post.outcome,
        "moves": post.moves,
        **_how_it_stands(post.standing),
    }


def write_record(fight: Fight) -> Iterator[str]:
    """The JSON in pieces. Each long list takes its own pass over the log, so that none is held in memory."""
    yield f'{_left_open(_head(fight))},\n"moves": '
    yield from _array(_moves(posts) for posts in batches(fight, without=BULKY_COLUMNS))
    yield ',\n"posts": '
    yield from _array(map(_post_with_state, posts) for posts in batches(fight, without=()))
    fairness = {"commitment": fight.commitment, "seed": fight.revealed_seed, "salt": fight.salt}
    yield f',\n"fairness": {_left_open(fairness)}, "rolls": '
    yield from _array(_rolls(fight))
    yield "}}\n"


def _head(fight: Fight) -> Json:
    opening = {
        "revision": fight.opening_revision,
        "events": msgspec.to_builtins(fight.opening_events),
        **_how_it_stands(fight.opening_standing),
    }
    return {
        "format": FORMAT,
        "title": fight.title,
        "scene": fight.scene,
        "scene_marks": fight.scene_marks,
        "stakes": fight.stakes,
        "content_note": fight.content_note,
        "mature": fight.is_mature,
        "phase": fight.phase,
        "post_count": fight.last_number,
        **(naming(fight.rules) if fight.rulebook_version_id else {"ruleset": fight.ruleset}),
        "revision": fight.revision,
        "options": fight.options,
        "fighters": _fighters(fight),
        "cast": [{"description": seat.description, "colour": seat.colour, "salt": seat.salt} for seat in fight.cast],
        "dice": _faces(fight.opening_rolls),
        "opening": opening if fight.opening_standing else None,
    }


def _fighters(fight: Fight) -> list[Json]:
    # A script refuses a seat mark in a name, and sides in a duel.
    is_duel = [seat.side for seat in fight.cast] == [0, 1]
    return [
        {"name": SEAT_MARK.sub(r"[\1]", seat.name), "sheet": seat.sheet} | ({} if is_duel else {"side": seat.side})
        for seat in fight.cast
    ]


def _moves(posts: list[Post]) -> list[Json]:
    return [script_entry(_seat_number(p.seat), p.move, _faces(p.rolls)) for p in posts if p.move is not None]


def _post_with_state(post: Post) -> Json:
    return post_as_json(post) | {"revision": post.revision, "state": post.state}


def _rolls(fight: Fight) -> Iterator[list[list[int]]]:
    yield fight.opening_rolls
    for posts in batches(fight, without=BULKY_COLUMNS):
        yield [roll for post in posts for roll in post.rolls]


def _how_it_stands(standing: Standing | None) -> Json:
    return outline(standing) | {"standing": msgspec.to_builtins(standing, str_keys=True)}


def _seat_number(seat: Seat | None) -> int | None:
    return seat.number if seat else None


def _faces(rolls: list[list[int]]) -> list[int]:
    return [face for _, face in rolls]


def _array(groups: Iterable[Iterable[Any]]) -> Iterator[str]:
    """One JSON array of every group's items, each on a line of its own."""
    yield "["
    separator = "\n"
    for group in groups:
        if lines := ",\n".join(json.dumps(item, ensure_ascii=False) for item in group):
            yield separator + lines
            separator = ",\n"
    yield "]"


def _left_open(start: Json) -> str:
    return json.dumps(start, ensure_ascii=False).removesuffix("}")

"""Carrying a ruling out. Whoever calls this holds the fight's lock, and has settled that it is allowed."""

from collections.abc import Iterable

from accounts.links import new_secret
from accounts.models import Player
from fights.core.log import append, record_move, reissue
from fights.core.rulings.take_backs import (
    revealed_with_the_last_turn,
    ruling_in,
    state_taken_back_to,
    undone_by_a_take_back,
)
from fights.models import Fight, Post
from rulesets.events import Event
from rulesets.ruleset import Json
from rulesets.rulings import RulingContext


def ruling_context(fight: Fight) -> RulingContext:
    return RulingContext(
        fight.rules, fight.current_state, [seat.side for seat in fight.cast], state_taken_back_to(fight)
    )


def carry_out(fight: Fight, ruling: Json, *, grounds: Iterable[Event], author: Player | None, text: str = "") -> Post:
    """`grounds` are notes that tell readers by what right it was done.

    A note with a seat puts the ruling down to that seat, and an ending then counts in its player's record.
    """
    grounds = list(grounds)
    for _ in range(revealed_with_the_last_turn(fight) if ruling.get("ruling") == "take_back" else 0):
        _enter(fight, ruling, grounds, author, "")
    return _enter(fight, ruling, grounds, author, text)


def _enter(fight: Fight, ruling: Json, grounds: list[Event], author: Player | None, text: str) -> Post:
    dice = fight.fair_dice()
    state, events = ruling_context(fight).rule(ruling, dice)
    undone = undone_by_a_take_back(fight) if ruling["ruling"] == "take_back" else []
    events[1:1] = [*(Event("note", f"It also undoes {ruling_in(each)}.") for each in undone[1:]), *grounds]
    post = Post(fight=fight, author=author, key=new_secret(), text=text)
    record_move(fight, post, ruling, state, events, dice)
    for each in undone:
        each.undone_by = fight.last_number + 1
        reissue(fight, each, "undone_by")
    return append(fight, post)


def proclaim(fight: Fight, player: Player, words: str, text: str = "") -> Post:
    """Puts on the record something that changes no number."""
    seat = None if fight.is_ruled_by(player) else next(iter(fight.seats_of(player)), None)
    events = [Event("ruling", words, seat.number if seat else None)]
    return append(fight, Post(fight=fight, seat=seat, author=player, key=new_secret(), text=text, events=events))

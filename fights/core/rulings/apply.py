"""Carrying a ruling out. Whoever calls this holds the fight's lock, and has settled that it is allowed."""

from collections.abc import Iterable

from accounts.links import new_secret
from accounts.models import Player
from fights.core.log import append, record_move
from fights.models import Fight, Post
from rulesets.events import Event
from rulesets.ruleset import Json
from rulesets.rulings import RulingContext, is_a_turn


def ruling_context(fight: Fight) -> RulingContext:
    return RulingContext(fight.rules, fight.current_state, [seat.side for seat in fight.cast], _before_last_turn(fight))


def carry_out(fight: Fight, ruling: Json, *, grounds: Iterable[Event], author: Player, text: str = "") -> Post:
    """`grounds` are notes that tell readers by what right it was done.

    A note with a seat puts the ruling down to that seat, and an ending then counts in its player's record.
    """
    dice = fight.fair_dice()
    state, events = ruling_context(fight).rule(ruling, dice)
    events[1:1] = grounds
    post = Post(fight=fight, author=author, key=new_secret(), text=text)
    record_move(fight, post, ruling, state, events, dice)
    return append(fight, post)


def proclaim(fight: Fight, player: Player, words: str, text: str = "") -> Post:
    """Puts on the record something that changes no number."""
    seat = next(iter(fight.seats_of(player)), None)
    events = [Event("ruling", words, seat.number if seat else None)]
    return append(fight, Post(fight=fight, seat=seat, author=player, key=new_secret(), text=text, events=events))


def _before_last_turn(fight: Fight) -> Json | None:
    entries = fight.posts.filter(move__isnull=False).order_by("-number")
    taken_back = 0
    for number, entry in entries.values_list("number", "move").iterator(chunk_size=20):
        assert entry
        if entry.get("ruling") == "take_back":
            taken_back += 1
        elif is_a_turn(entry) and taken_back:
            taken_back -= 1
        elif is_a_turn(entry):
            before = entries.filter(number__lt=number).values_list("state", "revision").first()
            return fight.upgraded(*(before or (fight.opening_state, fight.opening_revision)))
    return None

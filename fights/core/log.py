"""Writing in a fight's log. Whoever calls this holds the fight's lock, which saves the fight and its seats."""

from fights.models import Ending, Fight, Phase, Post, Seat
from rulesets import engine, judging
from rulesets.dice import Dice
from rulesets.events import Event
from rulesets.ruleset import Json
from rulesets.rulings import is_a_turn


def take_state(fight: Fight, state: Json) -> None:
    """Makes `state` the fight's own, with all that follows from it."""
    fight.state, fight.revision = state, fight.rules.revision
    fight.standing = engine.standing(fight.rules, state, len(fight.cast))
    fight.phase = Phase.OVER if fight.standing.result else Phase.LIVE
    fight.restart_clock()
    for judge in fight.panel:
        judge.is_dropped = judge.number not in fight.rules.panel.sitting(engine.load(fight.rules, state))
    note_who_owes(fight)


def note_who_owes(fight: Fight) -> None:
    for seat in fight.cast:
        seat.owes = seat.number in fight.seats_owing
    for judge in fight.panel:
        judge.owes = judge.number in fight.judges_owing


def append_move(fight: Fight, post: Post, move: Json, *grounds: Event) -> Post:
    """Referees the move of the post's seat, or else of its judge. Raises `Illegal`."""
    dice = fight.fair_dice()
    if post.seat:
        state, events = engine.advance(fight.rules, fight.current_state, post.seat.number, move, dice)
    else:
        state, events = judging.mark(fight.rules, fight.current_state, move, dice)
    record_move(fight, post, move, state, [*grounds, *events], dice)
    return append(fight, post)


def record_move(fight: Fight, post: Post, move: Json, state: Json, events: list[Event], dice: Dice) -> None:
    """Gives the fight its new state, and the post all that led to it."""
    if fight.revision != fight.rules.revision:
        events.insert(0, Event("note", f"From this move on, the rules are at revision {fight.rules.revision}."))
    waited_on = set(fight.standing.waiting) - {post.seat.number if post.seat else move.get("seat")}
    if is_a_turn(move) and not waited_on:
        fight.extended_to = None  # all who were given more time have used it
    post.standing_before = fight.standing
    take_state(fight, state)
    fight.moves += 1
    post.move, post.rolls, post.events = move, dice.rolls, events
    post.state, post.revision = state, fight.revision
    post.teller = next((fight.cast[e.seat] for e in events if e.kind == "place" and e.seat is not None), None)


def append(fight: Fight, post: Post) -> Post:
    fight.check_writable()
    fight.last_number += 1
    fight.last_change += 1
    fight.dice_used += len(post.rolls)
    post.number, post.change = fight.last_number, fight.last_change
    post.standing, post.moves = fight.standing, fight.moves
    post.save()
    fight.written.append(post)
    for seat in fight.cast:
        _note_in_seat(seat, post)
    return post


def reissue(fight: Fight, post: Post, *changed: str) -> None:
    """Saves those fields, and gives the post the next change number, so that every reader is sent it again."""
    fight.last_change += 1
    post.change = fight.last_change
    post.save(update_fields=["change", *changed])
    fight.written.append(post)


def _note_in_seat(seat: Seat, post: Post) -> None:
    if post.author_id and seat.player_id == post.author_id and seat.read_up_to == post.number - 1:
        seat.read_up_to = post.number
    if post.seat_id == seat.pk and post.move is not None:
        seat.last_move = post.moves
    if post.seat_id == seat.pk and post.text:
        seat.last_prose = post.number
    if post.teller_id == seat.pk:
        seat.last_place = post.number
    if post.move is not None and post.standing.result:
        seat.ending = _ending(seat, post.move.get("ruling"), post)


def _ending(seat: Seat, ruling: str | None, last_move: Post) -> Ending:
    # A ruling's grounds name the seat that stopped the fight, or those that ran out of time.
    is_named = any(event.kind == "note" and event.seat == seat.number for event in last_move.events)
    winners = last_move.standing.result.winners
    if ruling == "stop":
        return Ending.STOPPED_IT if is_named else Ending.STOPPED
    if not winners:
        return Ending.DRAWN
    if seat.number in winners:
        return Ending.WON
    return Ending.TIMED_OUT if ruling == "award" and is_named else Ending.LOST

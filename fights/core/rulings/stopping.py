"""Stopping a fight. It is a safety tool, so it needs nobody's leave, no reason and no up-to-date page."""

from contextlib import suppress

from accounts.models import Player
from fights.core.challenges import abandon
from fights.core.changes import Refused, locked_fight
from fights.core.rulings.apply import carry_out
from fights.models import Fight, Phase
from rulesets.events import Event
from rulesets.faulty_plugins import RulesUnavailable
from rulesets.words import who


def stop(*, fight_id: int, player: Player, is_their_choice: bool = True) -> None:
    """Ends a live fight with no winner. One that has ended already stays as it ended.

    With no rules to stop it by, it is called off. Raises `Refused` if it has not begun.
    """
    try:
        _stop_by_a_ruling(fight_id, player, is_their_choice)
    except RulesUnavailable:
        abandon(fight_id=fight_id)


def end_from_outside(*, fight_id: int, why: str) -> None:
    """Ends it with no winner, at any stage, and as nobody's doing in it. One that has begun says `why`."""
    with suppress(RulesUnavailable), locked_fight(fight_id) as fight:
        if fight.phase == Phase.LIVE:
            fight.paused_by = ""
            carry_out(fight, {"ruling": "stop"}, grounds=[Event("note", why)], author=None)
    abandon(fight_id=fight_id)


def _stop_by_a_ruling(fight_id: int, player: Player, is_their_choice: bool) -> None:
    with locked_fight(fight_id) as fight:
        if not fight.is_run_by(player):
            raise Refused("Only its players and its referee can stop a fight.")
        if fight.phase == Phase.OPEN:
            raise Refused("The fight has not begun. Call it off instead.")
        if fight.has_ended:
            return
        fight.paused_by = ""
        carry_out(fight, {"ruling": "stop"}, grounds=[_grounds(fight, player, is_their_choice)], author=player)


def _grounds(fight: Fight, player: Player, is_their_choice: bool) -> Event:
    """The log names fighters and never players, whose accounts can be deleted."""
    if not (seat := next(iter(fight.seats_of(player)), None)):
        return Event("note", "The referee stopped the fight.")
    if is_their_choice:
        return Event("note", f"{who(seat.number)}'s player stopped the fight, as any player may.", seat.number)
    return Event("note", f"{who(seat.number)}'s player has left the site.")

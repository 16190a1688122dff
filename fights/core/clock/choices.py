"""What a player can do about the clock, alone."""

from django.utils import timezone

from accounts.models import Player
from fights.core.changes import Refused, locked_fight
from fights.core.rulings.apply import carry_out, proclaim
from fights.models import Fight, Pause, Phase
from rulesets.events import Event
from rulesets.words import listed, who

AFTER_THE_DEADLINE = Event("note", "The deadline had passed.")


def choices_for(fight: Fight, player: Player) -> list[str]:
    if fight.phase != Phase.LIVE:
        return []
    if fight.paused_by:
        return ["resume"] if fight.paused_by == Pause.PLAYERS and player != fight.referee else []
    if player == fight.referee:
        return ["more_time"] if fight.deadline else []
    own = fight.seats_of(player)
    if not fight.is_overdue or any(seat.owes for seat in own):
        return []
    on_the_late_side = {seat.side for seat in own} & {seat.side for seat in fight.cast if seat.owes}
    return ["more_time", "skip" if on_the_late_side else "claim"]


def choose(*, fight_id: int, player: Player, choice: str) -> None:
    with locked_fight(fight_id) as fight:
        if choice not in choices_for(fight, player):
            raise Refused("That can no longer be done: the fight has moved on.")
        late = fight.standing.waiting
        if choice == "resume":
            fight.paused_by = ""
            fight.restart_clock()
            proclaim(fight, player, "The pause is over.")
        elif choice == "more_time":
            fight.restart_clock(max(timezone.now(), fight.deadline or timezone.now()))
            proclaim(fight, player, f"More time for {listed(map(who, late))}: {fight.get_pace_display()}.")
        elif choice == "skip":
            for seat in late:
                if seat in fight.standing.waiting:
                    carry_out(fight, {"ruling": "skip", "seat": seat}, grounds=[AFTER_THE_DEADLINE], author=player)
        else:
            award = {"ruling": "award", "side": fight.seats_of(player)[0].side}
            timed_out = [Event("note", f"{who(seat)} ran out of time.", seat) for seat in late]
            carry_out(fight, award, grounds=timed_out, author=player)

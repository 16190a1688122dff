"""What a player can do about the clock, alone."""

from datetime import datetime

from accounts.models import Player
from fights.core.admission import check_may_write
from fights.core.changes import Refused, locked_fight
from fights.core.clock.extensions import give_more_time
from fights.core.rulings.apply import carry_out, proclaim
from fights.core.rulings.proposals import open_proposal, yet_to_agree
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
    own_sides, proposal = {seat.side for seat in own}, open_proposal(fight)
    asked = yet_to_agree(fight, proposal) if proposal and proposal.post.author_id in fight.awaited else set()
    if any(seat.side in own_sides and seat.player_id in asked for seat in fight.cast):
        return ["more_time"]  # whoever is late is waiting for this side's answer
    on_the_late_side = any(seat.owes and seat.side in own_sides for seat in fight.cast)
    return ["more_time", "skip" if on_the_late_side else "claim"]


def choose(*, fight_id: int, player: Player, choice: str, deadline: datetime | None = None) -> None:
    """`deadline` is the one that the player was shown."""
    with locked_fight(fight_id) as fight:
        check_may_write(fight, player)
        if choice not in choices_for(fight, player) or deadline not in (None, fight.deadline):
            raise Refused("That can no longer be done: the fight has moved on.")
        late = fight.standing.waiting
        if choice == "resume":
            fight.paused_by = ""
            fight.restart_clock()
            proclaim(fight, player, "The pause is over.")
        elif choice == "more_time":
            give_more_time(fight)
            proclaim(fight, player, f"More time for {listed(map(who, late))}: {fight.get_pace_display()}.")
        elif choice == "skip":
            for seat in late:
                if seat in fight.standing.waiting:
                    carry_out(fight, {"ruling": "skip", "seat": seat}, grounds=[AFTER_THE_DEADLINE], author=player)
        else:
            award = {"ruling": "award", "side": fight.seats_of(player)[0].side}
            timed_out = [Event("note", f"{who(seat)} ran out of time.", seat) for seat in late]
            carry_out(fight, award, grounds=timed_out, author=player)

"""What a player can do about the clock, alone."""

from datetime import datetime

from accounts.links import new_secret
from accounts.models import Player
from fights.core.admission import check_may_write
from fights.core.changes import Refused, locked_fight
from fights.core.clock.extensions import give_more_time
from fights.core.log import append_move
from fights.core.rulings.apply import carry_out, proclaim
from fights.core.rulings.proposals import open_proposal, yet_to_agree
from fights.models import Fight, Pause, Phase, Post, judges_name
from rulesets.engine import CONCEDE
from rulesets.events import Event
from rulesets.words import listed, who

AFTER_THE_DEADLINE = Event("note", "The deadline had passed.")


def choices_for(fight: Fight, player: Player) -> list[str]:
    own = fight.seats_of(player)
    if fight.phase != Phase.LIVE:
        return []
    if fight.paused_by:
        return ["resume"] if fight.paused_by == Pause.PLAYERS and own else []
    if fight.is_ruled_by(player):
        return ["more_time"] if fight.deadline else []
    if not fight.is_overdue or not own or any(seat.owes for seat in own):
        return []
    own_sides, proposal = {seat.side for seat in own}, open_proposal(fight)
    asked = yet_to_agree(fight, proposal) if proposal and proposal.post.author_id in fight.awaited else set()
    if any(seat.side in own_sides and seat.player_id in asked for seat in fight.cast):
        return ["more_time"]  # whoever is late is waiting for this side's answer
    return ["more_time", *_ways_on(fight, own_sides)]


def _ways_on(fight: Fight, own_sides: set[int]) -> list[str]:
    late_sides, sides_left = {fight.cast[seat].side for seat in fight.seats_owing}, _sides_left(fight)
    if not own_sides & sides_left:
        return []
    if fight.judges_owing:
        return ["drop_judges"]
    if late_sides & own_sides:
        return ["skip"]
    # With a third side still fighting, the win is not there to be claimed.
    return ["claim"] if sides_left <= late_sides | own_sides else ["skip", "put_out"]


def _sides_left(fight: Fight) -> set[int]:
    return {seat.side for seat in fight.cast if not fight.standing.fighters[seat.number].out}


def choose(*, fight_id: int, player: Player, choice: str, deadline: datetime | None = None) -> None:
    """`deadline` is the one that the player was shown."""
    with locked_fight(fight_id) as fight:
        check_may_write(fight, player)
        if choice not in choices_for(fight, player) or deadline not in (None, fight.deadline):
            raise Refused("That can no longer be done: the fight has moved on.")
        late, late_judges = fight.seats_owing, fight.judges_owing
        if choice == "resume":
            fight.paused_by = ""
            fight.restart_clock()
            proclaim(fight, player, "The pause is over.")
        elif choice == "more_time":
            give_more_time(fight)
            names = listed([*map(who, late), *map(judges_name, late_judges)])
            proclaim(fight, player, f"More time for {names}: {fight.get_pace_display()}.")
        elif choice == "drop_judges":
            for judge in late_judges:
                carry_out(fight, {"ruling": "drop_judge", "judge": judge}, grounds=[AFTER_THE_DEADLINE], author=player)
        elif choice == "skip":
            for seat in late:
                if seat in fight.standing.waiting:
                    carry_out(fight, {"ruling": "skip", "seat": seat}, grounds=[AFTER_THE_DEADLINE], author=player)
        elif choice == "put_out":
            for seat in late:
                if seat in fight.standing.waiting:
                    post = Post(fight=fight, seat=fight.cast[seat], author=player, key=new_secret())
                    append_move(fight, post, {"action": CONCEDE}, _timed_out(seat))
        else:
            side = min(_sides_left(fight).intersection(seat.side for seat in fight.seats_of(player)))
            carry_out(fight, {"ruling": "award", "side": side}, grounds=map(_timed_out, late), author=player)


def _timed_out(seat: int) -> Event:
    return Event("note", f"{who(seat)} ran out of time.", seat)

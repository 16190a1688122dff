"""Judges. One link serves the whole panel, and a place can be taken for as long as the fight needs it."""

from accounts.models import Player
from fights.core import admission, sealing
from fights.core.changes import Refused, locked_fight
from fights.models import Fight, Judge
from rulesets.status import Duty

MARKING = Duty(
    "give marks",
    "Give your marks, and any comments in the box. Nobody sees either until every judge is in.",
    "Seal your marks",
)
ANSWERING = Duty("answer the rules", "The rules ask this of you. Give any reasons in the box.")


def duty_of(fight: Fight, judge: Judge) -> Duty | None:
    if not fight.standing or judge.number not in fight.standing.judges:
        return None
    return MARKING if fight.standing.sealed else ANSWERING


def check_may_judge(fight: Fight, player: object) -> None:
    if fight.seats_of(player) or (isinstance(player, Player) and player.pk in fight.named_ids):
        raise Refused("A player cannot judge their own fight. Send this link to someone else.")
    if not fight.open_judges_places or fight.is_read_only:
        raise Refused("This fight needs no more judges.")
    admission.check_welcome(fight, player, as_referee=True)


def join_as_judge(*, fight_id: int, player: Player) -> Fight:
    with locked_fight(fight_id, by=player) as fight:
        if not fight.judge_of(player):
            check_may_judge(fight, player)
            fight.open_judges_places[0].player = player
        return fight


def step_down(*, fight_id: int, player: Player) -> None:
    """The place is open again, unless the fight has ended. Marks that are published stand, and sealed ones go."""
    with locked_fight(fight_id, by=player) as fight:
        if (judge := fight.judge_of(player)) and not fight.has_ended:
            for sealed in sealing.held_by(fight, player):
                sealing.discard(fight, sealed)
            judge.player = None

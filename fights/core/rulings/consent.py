"""One player proposes, and it applies when all the others agree. A referee needs nobody's leave.

A game master is a referee, unless the invite said that their rulings need agreement. Then they are one more player.
"""

from accounts.models import Player
from fights.core.admission import check_may_write
from fights.core.changes import Refused, locked_fight
from fights.core.clock.extensions import give_back_the_wait
from fights.core.posting import Stale
from fights.core.rulings.apply import carry_out, proclaim
from fights.core.rulings.proposals import PAUSE, RESUME, close, open_proposal, wording_of, yet_to_agree
from fights.models import Fight, Outcome, Pause, Phase, Proposal
from rulesets.events import Event
from rulesets.ruleset import Json


def propose(*, fight_id: int, player: Player, ruling: Json, seen: int, text: str = "") -> None:
    with locked_fight(fight_id) as fight:
        check_may_write(fight, player)
        if fight.phase != Phase.LIVE:
            raise Refused("Rulings are for a fight that is under way.")
        if seen != fight.moves:
            raise Stale("ruling")
        if fight.is_ruled_by(player):
            _apply(fight, ruling, player, text)
            return
        if not fight.seats_of(player):
            raise Refused("Only its players can propose a ruling in a fight.")
        if waiting := open_proposal(fight):
            if (waiting.post.author_id, waiting.ruling) == (player.pk, ruling):
                return
            raise Refused("Another proposal is waiting for its answer.")
        wording = wording_of(fight, ruling)
        post = proclaim(fight, player, f"Proposed: {wording}.", text)
        proposal = fight.proposals.create(post=post, ruling=ruling, wording=wording, agreed=[player.pk])
        fight.has_proposal = True
        _apply_if_agreed(fight, proposal, player)


def answer(*, fight_id: int, player: Player, proposal_id: int, agrees: bool) -> None:
    with locked_fight(fight_id, by=player) as fight:
        check_may_write(fight, player)
        proposal = open_proposal(fight)
        if proposal is None or proposal.pk != proposal_id:
            _refuse_unless_it_went_their_way(fight, proposal_id, agrees)
            return
        has_a_say = fight.is_ruled_by(player) or player.pk in {*proposal.agreed, *yet_to_agree(fight, proposal)}
        if not has_a_say:
            raise Refused("A player whose fighters are all out has no say in a proposal.")
        if not agrees and proposal.post.author_id == player.pk:
            close(fight, proposal, Outcome.WITHDRAWN)
        elif not agrees:
            close(fight, proposal, Outcome.DECLINED)
            give_back_the_wait(fight, proposal)
        elif fight.is_ruled_by(player):
            close(fight, proposal, Outcome.AGREED)
            _apply(fight, proposal.ruling, player)
        elif player.pk not in proposal.agreed:
            proposal.agreed.append(player.pk)
            proposal.save(update_fields=["agreed"])
            _apply_if_agreed(fight, proposal, player)


def _refuse_unless_it_went_their_way(fight: Fight, proposal_id: int, agrees: bool) -> None:
    """A second tap needs no answer. One that came too late must not seem to have counted."""
    closed = fight.proposals.filter(pk=proposal_id).first()
    if closed and agrees != (closed.outcome == Outcome.AGREED):
        raise Refused(f"That proposal was closed before you answered. {closed.get_outcome_display()}")


def _apply_if_agreed(fight: Fight, proposal: Proposal, last_to_agree: Player) -> None:
    if not yet_to_agree(fight, proposal):
        close(fight, proposal, Outcome.AGREED)
        _apply(fight, proposal.ruling, last_to_agree)


def _apply(fight: Fight, ruling: Json, player: Player, text: str = "") -> None:
    by_referee = fight.is_ruled_by(player)
    authority = "So rules the referee." if by_referee else "The players have agreed."
    if ruling not in (PAUSE, RESUME):
        carry_out(fight, ruling, grounds=[Event("note", authority)], author=player, text=text)
    elif bool(fight.paused_by) != ruling["pause"]:
        fight.paused_by = (Pause.REFEREE if by_referee else Pause.PLAYERS) if ruling["pause"] else ""
        fight.restart_clock()
        if by_referee:
            proclaim(fight, player, f"{wording_of(fight, ruling)}. {authority}", text)

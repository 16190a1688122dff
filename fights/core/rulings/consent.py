"""One player proposes, and it applies when all the others agree. A referee needs nobody's leave."""

from typing import Any

from accounts.models import Player
from fights.core.changes import Refused, locked_fight
from fights.core.editing import reissue
from fights.core.posting import Stale
from fights.core.rulings.apply import carry_out, proclaim, ruling_context
from fights.models import Fight, Outcome, Pause, Phase, Proposal
from rulesets.errors import Illegal
from rulesets.events import Event
from rulesets.ruleset import Json

# These two concern the clock, not the rules, so no script lists them.
PAUSE: Json = {"pause": True}
RESUME: Json = {"pause": False}


def propose(*, fight_id: int, player: Player, ruling: Json, seen: int, text: str = "") -> None:
    with locked_fight(fight_id) as fight:
        if fight.phase != Phase.LIVE:
            raise Refused("Rulings are for a fight that is under way.")
        if seen != fight.moves:
            raise Stale("ruling")
        if player == fight.referee:
            _apply(fight, ruling, player, text)
            return
        if not fight.seats_of(player):
            raise Refused("Only its players can propose a ruling in a fight.")
        if waiting := open_proposal(fight):
            if (waiting.post.author_id, waiting.ruling) == (player.pk, ruling):
                return
            raise Refused("Another proposal is waiting for its answer.")
        wording = _wording(fight, ruling)
        post = proclaim(fight, player, f"Proposed: {wording}.", text)
        proposal = fight.proposals.create(post=post, ruling=ruling, wording=wording, agreed=[player.pk])
        _apply_if_agreed(fight, proposal, player)


def answer(*, fight_id: int, player: Player, proposal_id: int, agrees: bool) -> None:
    with locked_fight(fight_id) as fight:
        proposal = open_proposal(fight)
        if proposal is None or proposal.pk != proposal_id:
            return  # the thread shows what became of it
        has_a_say = player == fight.referee or player.pk in {*proposal.agreed, *yet_to_agree(fight, proposal)}
        if not has_a_say:
            raise Refused("A player whose fighters are all out has no say in a proposal.")
        if not agrees:
            _close(fight, proposal, Outcome.WITHDRAWN if proposal.post.author_id == player.pk else Outcome.DECLINED)
        elif player == fight.referee:
            _close(fight, proposal, Outcome.AGREED)
            _apply(fight, proposal.ruling, player)
        elif player.pk not in proposal.agreed:
            proposal.agreed.append(player.pk)
            proposal.save(update_fields=["agreed"])
            _apply_if_agreed(fight, proposal, player)


def open_proposal(fight: Fight) -> Proposal | None:
    return fight.proposals.filter(outcome=Outcome.OPEN).first()


def yet_to_agree(fight: Fight, proposal: Proposal) -> set[int]:
    """Players' ids. Those whose fighters are all out have no say."""
    voters = (seat for seat in fight.cast if not fight.standing.fighters[seat.number].out)
    return {seat.player_id for seat in voters if seat.player_id} - set(proposal.agreed)


def lapse_if_overtaken(fight: Fight, **signal: Any) -> None:
    """An opponent's move ends a proposal. So does any move that changes what it would mean."""
    proposal = open_proposal(fight)
    if proposal is None or (fight.phase == Phase.LIVE and proposal.post.moves == fight.moves):
        return
    assert proposal.post.seat
    since = fight.posts.filter(moves__gt=proposal.post.moves, move__isnull=False)
    if (
        fight.phase != Phase.LIVE
        or proposal.ruling.get("ruling") in ("take_back", "skip")
        or since.exclude(seat__side=proposal.post.seat.side).exists()
        or not _still_means(fight, proposal)
    ):
        _close(fight, proposal, Outcome.LAPSED)


def _still_means(fight: Fight, proposal: Proposal) -> bool:
    try:
        return _wording(fight, proposal.ruling) == proposal.wording
    except Illegal:
        return False


def _wording(fight: Fight, ruling: Json) -> str:
    if ruling in (PAUSE, RESUME):
        return "Pause the fight" if ruling == PAUSE else "Resume the fight"
    return ruling_context(fight).wording(ruling)


def _apply_if_agreed(fight: Fight, proposal: Proposal, last_to_agree: Player) -> None:
    if not yet_to_agree(fight, proposal):
        _close(fight, proposal, Outcome.AGREED)
        _apply(fight, proposal.ruling, last_to_agree)


def _apply(fight: Fight, ruling: Json, player: Player, text: str = "") -> None:
    by_referee = player == fight.referee
    authority = "So rules the referee." if by_referee else "The players have agreed."
    if ruling not in (PAUSE, RESUME):
        carry_out(fight, ruling, grounds=[Event("note", authority)], author=player, text=text)
    elif bool(fight.paused_by) != ruling["pause"]:
        fight.paused_by = (Pause.REFEREE if by_referee else Pause.PLAYERS) if ruling["pause"] else ""
        fight.restart_clock()
        if by_referee:
            proclaim(fight, player, f"{_wording(fight, ruling)}. {authority}", text)


def _close(fight: Fight, proposal: Proposal, outcome: Outcome) -> None:
    proposal.outcome = outcome
    proposal.save(update_fields=["outcome"])
    reissue(fight, proposal.post)

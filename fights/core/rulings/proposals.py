"""A fight's open proposal: who has a say in it, and when it lapses."""

from fights.core.log import reissue
from fights.core.rulings.apply import ruling_context
from fights.core.rulings.take_backs import revealed_with_the_last_turn, ruling_in, undone_by_a_take_back
from fights.models import Fight, Outcome, Phase, Proposal
from rulesets.errors import Illegal
from rulesets.ruleset import Json
from rulesets.words import listed

# These two concern the clock, not the rules, so no script lists them.
PAUSE: Json = {"pause": True}
RESUME: Json = {"pause": False}


def open_proposal(fight: Fight) -> Proposal | None:
    return fight.proposals.filter(outcome=Outcome.OPEN).first() if fight.has_proposal else None


def yet_to_agree(fight: Fight, proposal: Proposal) -> set[int]:
    """Players' ids. Those whose fighters are all out have no say."""
    voters = (seat for seat in fight.cast if not fight.standing.fighters[seat.number].out)
    return {seat.player_id for seat in voters if seat.player_id} - set(proposal.agreed)


def wording_of(fight: Fight, ruling: Json) -> str:
    if ruling in (PAUSE, RESUME):
        return "Pause the fight" if ruling == PAUSE else "Resume the fight"
    wording = ruling_context(fight).wording(ruling)
    if ruling["ruling"] != "take_back":
        return wording
    also = ["all that was revealed at the same time"] if revealed_with_the_last_turn(fight) else []
    also += map(ruling_in, undone_by_a_take_back(fight)[1:])
    return f"{wording}, and with it {listed(also)}" if also else wording


def close(fight: Fight, proposal: Proposal, outcome: Outcome) -> None:
    proposal.outcome, fight.has_proposal = outcome, False
    proposal.save(update_fields=["outcome"])
    reissue(fight, proposal.post)


def lapse_if_overtaken(fight: Fight) -> None:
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
        close(fight, proposal, Outcome.LAPSED)


def _still_means(fight: Fight, proposal: Proposal) -> bool:
    try:
        return wording_of(fight, proposal.ruling) == proposal.wording
    except Illegal:
        return False

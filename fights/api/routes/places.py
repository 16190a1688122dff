"""Taking a place that is no open seat: one that is kept for the caller, or a judge's."""

from ninja import Router
from ninja.errors import HttpError

from fights.api import bodies, replies
from fights.api.errors import blaming
from fights.api.finding import own_fight
from fights.api.replies import or_errors
from fights.api.routes.fights import check_adult, check_ranked, get_fight
from fights.api.tokens import Call
from fights.core import judges, rematches
from fights.core.changes import Refused
from fights.models import Fight, Phase
from rulesets.errors import Illegal

router = Router(tags=["Fights"])


@router.post("/fights/{int:id}/accept", response=or_errors({200: replies.Fight}))
def accept_place(request: Call, id: int, body: bodies.Acceptance | None = None) -> replies.Fight:
    """Takes up the place that is kept for you, in a rematch or a tournament. It is safe to send again."""
    fight = own_fight(request.auth, id)
    if not fight.seats_of(request.auth):
        raise Illegal("No place is kept for you in this fight.", "id")
    if fight.phase == Phase.CALLED_OFF:
        raise Illegal("The fight was called off.", "id")
    body = body or bodies.Acceptance()
    check_ranked(fight, asked=body.ranked)
    with blaming("id", fight.names):
        rematches.accept(fight_id=id, player=request.auth, salt=body.salt or "", is_ranked=body.ranked)
    return get_fight(request, id)


@router.post("/judge-invites/{slug:invite}", response=or_errors({200: replies.Fight}))
def join_as_judge(request: Call, invite: str, body: bodies.Judging | None = None) -> replies.Fight:
    """Takes an empty place on the panel. When marks are due you get a `prompt`, and post them as your `move`."""
    if not (fight := Fight.objects.filter(judge_secret=invite).first()):
        raise HttpError(404, "invite: There is no such invite.")
    try:
        if not fight.judge_of(request.auth):
            judges.check_may_judge(fight, request.auth)
            check_adult(fight, request.auth, says_so=bool(body and body.adult))
            judges.join_as_judge(fight_id=fight.pk, player=request.auth)
    except Refused as refusal:
        raise HttpError(404, f"invite: {refusal}") from None
    return get_fight(request, fight.pk)

from ninja import Query, Router
from ninja.errors import HttpError

from fights.api import bodies, replies
from fights.api.errors import blaming
from fights.api.finding import own_fight
from fights.api.replies import or_errors
from fights.api.showing import show_challenge, show_fight
from fights.api.tokens import Call
from fights.community.lobby import public
from fights.community.lobby.mature import has_opted_in
from fights.community.notices.triggers import tell_of_place_declined, tell_of_wish_to_list
from fights.core import challenges, listing
from fights.core.access import naming
from fights.models import Fight

CHALLENGES_A_PAGE = 50

router = Router(tags=["The lobby"])


@router.get("/challenges", response=or_errors({200: replies.Challenges}))
def list_challenges(request: Call, query: Query[bodies.ChallengeQuery]) -> replies.Challenges:
    """Those in the lobby, or those that name you, newest first. Accept one with `POST /invites/{invite}`."""
    fights = public.challenges_to(request.auth) if query.to_me else public.open_challenges(request.auth)
    wanted = {"ruleset": query.ruleset, "pace": query.pace, "pk__lt": query.before}
    fights = fights.filter(**{key: value for key, value in wanted.items() if value is not None})
    found = list(public.with_people(fights).order_by("-pk")[: CHALLENGES_A_PAGE + 1])
    shows_mature = has_opted_in(request.auth)
    shown = [show_challenge(fight, request.auth, shows_mature=shows_mature) for fight in found[:CHALLENGES_A_PAGE]]
    return replies.Challenges(challenges=shown, more=len(found) > CHALLENGES_A_PAGE)


@router.post("/challenges/{int:id}/decline", response=or_errors({200: replies.Challenge}))
def decline(request: Call, id: int) -> replies.Challenge:
    """Calls off a challenge that names you, or gives up a place that a referee has kept for you."""
    if not Fight.objects.filter(naming(request.auth), pk=id).exists():
        raise HttpError(404, "id: You have no such challenge.")
    with blaming("id"):
        fight = challenges.decline(fight_id=id, player=request.auth)
    tell_of_place_declined(fight, request.auth)
    return show_challenge(fight, request.auth)


@router.post("/fights/{int:id}/listing", response=or_errors({200: replies.Fight}))
def consent_to_listing(request: Call, id: int, body: bodies.Vote) -> replies.Fight:
    """A fight is public while all its players agree. To withdraw from a listed one also revokes its spectator link."""
    with blaming("id"):
        fight = listing.set_consent(fight_id=own_fight(request.auth, id).pk, player=request.auth, agrees=body.agree)
    if body.agree:
        tell_of_wish_to_list(fight, request.auth)
    return show_fight(fight, request.auth)

from ninja import Router
from ninja.errors import HttpError

from fights.api import bodies, replies
from fights.api.errors import blaming
from fights.api.finding import own_fight, own_live_fight
from fights.api.prompts import questions
from fights.api.replies import or_errors
from fights.api.routes.fights import get_fight
from fights.api.tokens import Call
from fights.core.clock import choices
from fights.core.rulings import consent
from fights.core.rulings.apply import ruling_context
from fights.models import Outcome
from rulesets.forms.answers import JsonAnswers
from rulesets.rulings import OCCASIONAL_KEYS
from runtime.limits import Limit

router = Router(tags=["Rulings and the clock"])


@router.post("/fights/{int:id}/rulings/prompt", response=or_errors({200: replies.Questions}))
def get_ruling_prompt(request: Call, id: int, body: bodies.TrialRuling) -> replies.Questions:
    """The fields that a partial ruling leads to."""
    fight = own_live_fight(request.auth, id)
    with blaming("ruling", fight.names):
        return questions(ruling_context(fight).form(JsonAnswers(body.ruling or {}, OCCASIONAL_KEYS)), fight.names)


@router.post("/fights/{int:id}/rulings", response=or_errors({200: replies.Fight}, 409))
def propose_ruling(request: Call, id: int, body: bodies.NewRuling) -> replies.Fight:
    """It waits as the fight's `proposal` until the other players agree. A referee's applies at once."""
    Limit.POSTS.spend(request.auth.pk)
    with blaming("ruling", own_fight(request.auth, id).names):
        consent.propose(fight_id=id, player=request.auth, ruling=body.ruling, seen=body.seen, text=body.text)
    return get_fight(request, id)


@router.post("/fights/{int:id}/rulings/{int:proposal}", response=or_errors({200: replies.Fight}, 409))
def answer_proposal(request: Call, id: int, proposal: int, body: bodies.Vote) -> replies.Fight:
    """Agrees or declines. To decline your own is to withdraw it."""
    Limit.POSTS.spend(request.auth.pk)
    fight = own_fight(request.auth, id)
    if not (found := fight.proposals.filter(pk=proposal).first()):
        raise HttpError(404, "proposal: This fight has no such proposal.")
    if found.outcome != Outcome.OPEN:
        raise HttpError(409, f"proposal: It is closed. {found.get_outcome_display()}")
    with blaming("proposal", fight.names):
        consent.answer(fight_id=id, player=request.auth, proposal_id=proposal, agrees=body.agree)
    return get_fight(request, id)


@router.post("/fights/{int:id}/clock", response=or_errors({200: replies.Fight}))
def choose_about_the_clock(request: Call, id: int, body: bodies.ClockChoice) -> replies.Fight:
    """Ends a pause or, once a deadline has passed, gives more time, skips a teammate or claims the win."""
    Limit.POSTS.spend(request.auth.pk)
    with blaming("choice", own_fight(request.auth, id).names):
        choices.choose(fight_id=id, player=request.auth, choice=body.choice)
    return get_fight(request, id)

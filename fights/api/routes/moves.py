from collections.abc import Sequence

from ninja import Router

from accounts.models import Player
from fights.api import bodies, replies
from fights.api.errors import blaming
from fights.api.finding import own_live_fight, own_seat
from fights.api.prompts import judges_prompt, prompt_for
from fights.api.replies import or_errors
from fights.api.tokens import Call
from fights.models import Fight
from fights.practice.odds import odds_of
from rulesets.errors import Illegal
from rulesets.odds import Odds
from rulesets.words import named

FIGURES = ("lands", "knockout", "falls", "damage", "damage_taken", "healing")

router = Router(tags=["Choosing a move"])


@router.post("/fights/{int:id}/prompt", response=or_errors({200: replies.Prompt}))
def get_prompt(request: Call, id: int, body: bodies.DraftMove) -> replies.Prompt:
    """The fields that a partial move leads to, and what is wrong with it so far. It rolls nothing."""
    fight = own_live_fight(request.auth, id)
    if judge := fight.judge_of(request.auth):
        with blaming("move", fight.names):
            return judges_prompt(fight, judge, body.move or {})
    seat = _mover(fight, request.auth, body.seat)
    with blaming("move", fight.names):
        return prompt_for(fight, seat, body.move or {}, body.text or "")


@router.post("/fights/{int:id}/odds", response=or_errors({200: replies.Forecast}))
def get_odds(request: Call, id: int, body: bodies.TrialMove) -> replies.Forecast:
    """The chances of a complete move, worked out from the rules. They tell nothing of the fight's own dice."""
    fight = own_live_fight(request.auth, id)
    seat = _mover(fight, request.auth, body.seat)
    with blaming("move", fight.names):
        forecast = odds_of(fight, seat, body.move or {})
    if forecast is None:
        return replies.Forecast(cases=[], exact=True)
    return replies.Forecast(cases=[_show_odds(case, fight.names) for case in forecast.cases], exact=forecast.exact)


def _mover(fight: Fight, player: Player, asked: int | None) -> int:
    """The seat asked for, or else the first of the player's that owes a move."""
    if asked is None:
        by_urgency = sorted(fight.seats_of(player), key=lambda seat: not seat.owes)
        asked = by_urgency[0].number if by_urgency else None
    if (seat := own_seat(fight, player, asked)) is None:
        raise Illegal("A referee makes rulings, not moves.", "seat")
    return seat


def _show_odds(case: Odds, names: Sequence[str]) -> replies.Odds:
    return replies.Odds(
        reply=named(case.reply, names),
        dealt={str(amount): str(chance) for amount, chance in case.dealt.items()},
        taken={str(amount): str(chance) for amount, chance in case.taken.items()},
        **{figure: str(getattr(case, figure)) for figure in FIGURES},
    )

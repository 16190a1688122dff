from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from fights.core.access import played_fight
from fights.core.changes import Refused
from fights.pages.composer import Composer
from fights.practice.odds.asking import odds_of
from fights.practice.odds.figures import Figures, described
from rulesets.errors import Illegal
from rulesets.forms.answers import without_blanks
from runtime.requests import Request


@require_POST
def odds(request: Request, fight_id: int) -> HttpResponse:
    composer = Composer(*played_fight(request, fight_id), dict(request.POST.lists()))
    return render(request, "odds/figures.html", {"odds": figures_for(composer)})


def figures_for(composer: Composer) -> Figures:
    if not (composer.seat and composer.duty):
        return Figures("The odds are here when it is your turn.")
    try:
        forecast = odds_of(composer.fight, composer.seat.number, without_blanks(composer.prompt.clean()))
    except Illegal:
        return Figures("Finish choosing your move, and its odds will be here.")
    except Refused as refusal:
        return Figures(str(refusal))
    if forecast is None:
        return Figures("This move rolls no dice, and deals no damage.")
    figures = described(forecast)
    # One chance assumes the best reply, which nobody can make to a move that they have not seen.
    return replace(figures, chance="") if composer.fight.standing.sealed else figures

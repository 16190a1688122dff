from contextlib import suppress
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


def quick_figures(composer: Composer) -> Figures | None:
    """Those that are cheap enough to go with the composer. The page asks for any others apart, and nothing waits."""
    with suppress(Exception):  # a fault must not cost the player their composer, and asking apart reports it
        figures = figures_for(composer, at_a_glance=True)
        return figures if figures.is_exact else None
    return None


def figures_for(composer: Composer, *, at_a_glance: bool = False) -> Figures:
    if not (composer.seat and composer.duty):
        return Figures("The odds are here when it is your turn.")
    try:
        move = without_blanks(composer.prompt.clean())
        forecast = odds_of(composer.fight, composer.seat.number, move, at_a_glance=at_a_glance)
    except Illegal:
        return Figures("Finish choosing your move, and its odds will be here.")
    except Refused as refusal:
        return Figures(str(refusal))
    if forecast is None:
        return Figures("This move rolls no dice, and deals no damage.")
    figures = described(forecast)
    # One chance assumes the best reply, which nobody can make to a move that they have not seen.
    return replace(figures, chance="") if composer.fight.standing.sealed else figures

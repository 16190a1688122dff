"""The two lists: challenges to accept, and fights to watch."""

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fights.community.lobby import public
from fights.community.lobby.mature import mature_context
from fights.community.lobby.paging import page_of
from fights.models import Fight, Pace, Phase
from rulebooks import lookup


class FilterForm(forms.Form):
    ruleset = forms.ChoiceField(
        required=False,
        choices=lambda: {"": "Any"} | {each.key: each.guide.name for each in [*lookup.menu(), *lookup.starters()]},
    )
    pace = forms.ChoiceField(label="Time for each turn", required=False, choices=[("", "Any"), *Pace.choices])

    def narrow(self, fights: QuerySet[Fight]) -> QuerySet[Fight]:
        """A filter that makes no sense shows its error, and narrows nothing."""
        self.is_valid()
        return fights.filter(**{key: value for key, value in self.cleaned_data.items() if value})


@require_safe
def challenges(request: HttpRequest) -> HttpResponse:
    return _page(request, "lobby/challenges.html", public.open_challenges(request.user).order_by("-pk"))


@require_safe
def fights_to_watch(request: HttpRequest) -> HttpResponse:
    fights = public.public_fights(request.user).filter(phase__in=(Phase.LIVE, Phase.OVER))
    return _page(request, "lobby/fights.html", fights.order_by("phase", "-updated_at"))  # "live" sorts before "over"


def _page(request: HttpRequest, template: str, fights: QuerySet[Fight]) -> HttpResponse:
    filters = FilterForm(request.GET)
    context = {
        **page_of(request, filters.narrow(fights)),
        "filters": filters,
        "is_filtered": any(filters.cleaned_data.values()),
        **mature_context(request.user),
    }
    return render(request, template, context)

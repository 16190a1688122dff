"""What a player gets in place of a page that needs rules which cannot be run."""

from functools import wraps

from django.http import HttpResponseBase
from django.shortcuts import render

from fights.core.access import played_fight
from fights.pages.readers import View
from rulesets.faulty_plugins import RulesUnavailable, blaming_plugins
from runtime.requests import Request, plain_refusal


def needs_rules(view: View) -> View:
    @wraps(view)
    def answered(request: Request, fight_id: int) -> HttpResponseBase:
        try:
            with blaming_plugins():
                return view(request, fight_id)
        except RulesUnavailable as trouble:
            why = trouble.message
        if request.htmx:
            return plain_refusal(why)
        context = {"fight": played_fight(request, fight_id)[0], "why": why, "text": request.POST.get("text")}
        return render(request, "rules_unavailable.html", context, status=409)

    return answered

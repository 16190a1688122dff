"""The page that explains a ruleset, or one version of a rulebook."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.links import next_page
from rulebooks import lookup
from rulesets.rulebook import Rulebook
from runtime.requests import Request


@require_safe
def rules(request: Request, ruleset: str = "") -> HttpResponse:
    key = ruleset or lookup.usual().key
    if (version := lookup.stored(key)) and version.rulebook.is_hidden:
        return render(request, "home/hidden_rules.html", status=404)
    shown = lookup.to_read_or_404(key)
    text, latest = lookup.text_of(shown), lookup.find(shown.key)
    context = {
        "ruleset": shown,
        "rulesets": lookup.menu(latest),
        "version": version,
        "is_trial": not latest,
        "is_rulebook": isinstance(shown, Rulebook),
        "file_key": text and key,
        "is_outdated": latest and text != lookup.text_of(latest),
        "back": next_page(request, ""),
    }
    return render(request, "home/rules.html", context)

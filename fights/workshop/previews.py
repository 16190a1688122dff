"""Seeing a draft at work: its rules page, a sample exchange, a formula's odds, the lab, and a fight to try it in."""

from collections import defaultdict
from fractions import Fraction
from hashlib import sha256
from math import floor
from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.views.decorators.http import require_POST, require_safe

from characters.roster import ready_made
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.core.rulings.stopping import stop
from fights.models import Fight, Phase
from fights.pages.entry import posted_salt
from fights.practice.lab.runner import BATCH_SECONDS
from fights.practice.odds.figures import amount, percent
from fights.practice.odds.histogram import even_bars
from fights.practice.sparring.starting import start_sparring
from fights.workshop.editing import own_draft
from fights.workshop.editor.problems import problem_in
from fights.workshop.editor.writing import written
from fights.workshop.trials.formula_odds import Odds, odds_of
from fights.workshop.trials.lab import Findings, play_for
from fights.workshop.trials.sample import sample
from fights.workshop.trials.verdicts import is_ended_by_its_players, verdicts
from rulebooks import lookup
from rulebooks.models import Draft
from rulebooks.publishing import store_trial
from rulesets.errors import Illegal
from rulesets.formulas.numbers import as_plain
from rulesets.formulas.parsing import parse_formula
from rulesets.formulas.tree import FormulaError
from rulesets.rulebook import Flaw, Rulebook, load
from rulesets.words import figure, named
from runtime import workers
from runtime.requests import Request

FINDINGS_KEPT = 60 * 60  # seconds


@require_safe
def preview(request: Request, draft_id: int) -> HttpResponse:
    draft = own_draft(request, draft_id)
    context: dict[str, Any] = {"draft": draft, "tab": "preview", "problem": problem_in(draft.text)}
    if not context["problem"]:
        rules, seed = load(draft.text), whole_number(request.GET.get("dice")) or 0
        context |= {"ruleset": rules, "next_dice": seed + 1, **_lab_context(rules, cache.get(_lab_key(draft)))}
        try:
            context["sample"] = workers.run(sample, rules, seed)
        except Illegal as problem:
            context["unplayable"] = _unplayable(problem)
    return render(request, f"workshop/{'views' if request.htmx else 'preview'}.html", context)


@require_POST
def lab(request: Request, draft_id: int) -> HttpResponse:
    """Plays one batch. The page asks again until there are enough, so a closed page costs nothing more."""
    draft = own_draft(request, draft_id)
    context: dict[str, Any] = {"draft": draft}
    try:
        rules, found = load(draft.text), cache.get(_lab_key(draft)) or Findings()
        if not found.is_done:
            cache.set(_lab_key(draft), found := workers.run(play_for, BATCH_SECONDS, rules, found), FINDINGS_KEPT)
        context |= _lab_context(rules, found) | {"goes_on": not found.is_done}
    except Flaw:
        context["unplayable"] = "Your rules have changed, and something in them needs mending first."
    except Illegal as problem:
        context["unplayable"] = _unplayable(problem)
    return render(request, "workshop/lab.html", context) if request.htmx else redirect("../preview/#lab")


def _lab_key(draft: Draft) -> str:
    return f"findings:{sha256(draft.text.encode()).hexdigest()}"


def _lab_context(rules: Rulebook, found: Findings | None) -> dict[str, Any]:
    return {"found": found, "verdicts": found and verdicts(rules, found), "is_open": is_ended_by_its_players(rules)}


def _unplayable(problem: Illegal) -> str:
    return f"The ready-made fighters could not play these rules. {named(problem.message, ['One', 'The other'])}"


@require_POST
def odds(request: Request, draft_id: int) -> HttpResponse:
    """What a formula's box says under itself. Its dice have odds even while the rest of the draft has a flaw."""
    draft, text = own_draft(request, draft_id), request.POST.get("formula", "").strip()
    try:
        parse_formula(text)
        alone = written({"format": 1, "name": "A formula", "values": {"formula": text}})
        rules = load(alone if problem_in(draft.text) else draft.text)
        found = workers.run(odds_of, rules, text, request.POST.get("at", ""))
    except FormulaError as error:
        return render(request, "workshop/odds.html", {"error": text and error.message})
    except (Flaw, Illegal):
        found = None
    return render(request, "workshop/odds.html", {"odds": found, **(_figures(found) if found else {})})


def _figures(odds: Odds) -> dict[str, Any]:
    if all(isinstance(value, bool) for value in odds.chances):
        return {"chance": percent(odds.chances.get(True, Fraction(0)))}
    whole = defaultdict[int, Fraction](Fraction)
    for value, chance in odds.chances.items():
        whole[floor(value)] += chance
    return {
        "least": figure(as_plain(min(odds.chances))),
        "most": figure(as_plain(max(odds.chances))),
        "mean": amount(sum((value * chance for value, chance in odds.chances.items()), Fraction(0))),
        "bars": even_bars(whole, percent),
    }


@require_POST
def try_it(request: Request, draft_id: int) -> HttpResponse:
    draft = own_draft(request, draft_id)
    try:
        load(draft.text)  # before the lock
        fight = _spar(draft, posted_salt(request.POST))
    except (Flaw, Refused, Illegal) as why:
        messages.error(request, _unplayable(why) if isinstance(why, Illegal) else str(why))
        return redirect("draft_preview", draft.pk)
    back = format_html('This is a trial of your draft. <a href="{}">Back to the editor</a>', draft.get_absolute_url())
    messages.info(request, back)
    return redirect(fight)


@transaction.atomic
def _spar(draft: Draft, salt: str) -> Fight:
    """An earlier trial is stopped, so that they do not pile up as fights that wait for a move."""
    earlier = Fight.objects.filter(seats__player=draft.owner, rulebook_version__rulebook__is_trial=True)
    for fight_id in list(earlier.filter(phase=Phase.LIVE).values_list("pk", flat=True)):
        stop(fight_id=fight_id, player=draft.owner)
    version = store_trial(draft)
    rules = lookup.version(version.key)
    own, other, *_ = ready_made(rules) * 2
    options = dict(rules.guide.presets[0].options)
    return start_sparring(
        player=draft.owner, character=own, opponent=other, options=options, salt=salt, version=version.key
    )

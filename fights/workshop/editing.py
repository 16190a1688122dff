"""A draft's forms and its text.

A form carries the text that it was `drawn` from, which its inputs are read against, and the text that it last `saved`.
The page's script sends the same form with `script`, and with `autosave` too while its author types.
"""

from dataclasses import dataclass
from typing import Any

from django import forms as django_forms
from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.guests import player_or_404
from fights.core.changes import Refused
from fights.workshop.editor import known
from fights.workshop.editor.controls import Controls, TooLarge
from fights.workshop.editor.drawing import draw
from fights.workshop.editor.from_schema import root
from fights.workshop.editor.operations import Outcome, carry_out
from fights.workshop.editor.pages import Page, address_of, page_of, sections
from fights.workshop.editor.problems import problem_in
from fights.workshop.editor.saving import Clash, save
from fights.workshop.editor.spots import Posted, Spot
from fights.workshop.editor.writing import parsed, rewritten
from fights.workshop.library import as_a_file
from fights.workshop.starting import RulebookFileField
from rulebooks.models import Draft
from rulesets.rulebook import Flaw
from rulesets.rulebook.loading.reading import normalised
from runtime.requests import Request


@dataclass
class State:
    """How a save went, for the bar under the form."""

    saved: str = ""
    note: str = ""
    before: str = ""  # the text to go back to, if it can be undone
    refusal: str = ""
    is_a_clash: bool = False

    @classmethod
    def refused(cls, request: Request, why: Exception) -> "State":
        words = why.message if isinstance(why, Flaw | django_forms.ValidationError) else str(why)
        return cls(_posted(request, "saved"), refusal=str(words), is_a_clash=isinstance(why, Clash))


def own_draft(request: Request, draft_id: int) -> Draft:
    return get_object_or_404(player_or_404(request).rulebook_drafts, pk=draft_id)


def forms(request: Request, draft_id: int) -> HttpResponse:
    draft = own_draft(request, draft_id)
    if request.method != "POST" or "drawn" not in request.POST:
        return _forms_page(request, draft, draft.text, State(), Controls())
    drawn = _posted(request, "drawn")
    try:
        outcome, state = _save_forms(request, draft, drawn)
    except (Flaw, Refused, Clash) as why:
        state, controls = State.refused(request, why), Controls(typed=dict(request.POST.copy().lists()))
        return (
            _bar(request, draft, state)
            if "script" in request.POST
            else _forms_page(request, draft, drawn, state, controls)
        )
    if "autosave" in request.POST:
        return _bar(request, draft, state)
    if outcome.opens:
        if outcome.note:
            messages.success(request, outcome.note)
        address = request.path + address_of(outcome.opens)
        return (
            HttpResponse(status=204, headers={"Location": address}) if "script" in request.POST else redirect(address)
        )
    state.saved = ""
    return _forms_page(request, draft, draft.text, state, Controls(changed=outcome.changed, column=outcome.column))


def _save_forms(request: Request, draft: Draft, drawn: str) -> tuple[Outcome, State]:
    base, before = _posted(request, "saved") or drawn, ""
    book = root(parsed(drawn))
    typed = book.read(Posted.of(request.POST.lists())) or {}
    if "undo" in request.POST:
        outcome, mine = Outcome(typed), _posted(request, "before")
    else:
        outcome = Outcome(typed) if "autosave" in request.POST else carry_out(book, typed, request.POST)
        mine, before = rewritten(base, outcome.data), rewritten(base, typed) if outcome.can_be_undone else ""
    save(draft, base=base, mine=mine, merge=True, insist="insist" in request.POST)
    return outcome, State(mine, outcome.note or "Saved.", before)


def _forms_page(request: Request, draft: Draft, drawn: str, state: State, controls: Controls) -> HttpResponse:
    try:
        book = root(parsed(drawn))
    except Flaw:
        return redirect("draft_text", draft.pk)
    context = _context(draft, state)
    context["tab"] = "forms"
    if not (page := _page_at(book, request.GET.get("at", ""))):
        return render(request, "workshop/contents.html", context | {"sections": sections(book)})
    controls.problem = context["problem"]
    try:
        parts = draw(page, controls)
    except TooLarge:
        parts = []
    return render(request, "workshop/forms.html", context | {"page": page, "parts": parts, "drawn": drawn})


def _page_at(book: Spot, name: str) -> Page | None:
    """Or the nearest that there is, since what it names may have been removed."""
    while True:
        try:
            return page_of(book.find(name))
        except KeyError:
            name = name.rpartition(".")[0]


def text(request: Request, draft_id: int) -> HttpResponse:
    draft = own_draft(request, draft_id)
    shown, state = draft.text, State(draft.text)
    if request.method == "POST" and "text" in request.POST:
        shown = _posted(request, "before" if "undo" in request.POST else "text")
        try:
            loaded = "autosave" not in request.POST and RulebookFileField().clean(request.FILES.get("file"))
            mine = normalised(loaded or shown)
            save(draft, base=_posted(request, "saved"), mine=mine, merge=False, insist="insist" in request.POST)
        except (Flaw, Clash, django_forms.ValidationError) as why:
            state = State.refused(request, why)
        else:
            state, shown = State(mine, "The file is loaded." if loaded else "Saved.", shown if loaded else ""), mine
        if "autosave" in request.POST or (state.refusal and "script" in request.POST):
            return _bar(request, draft, state, tab="text")
    return render(request, "workshop/text.html", _context(draft, state) | {"tab": "text", "text": shown})


@require_safe
def download(request: Request, draft_id: int) -> StreamingHttpResponse:
    draft = own_draft(request, draft_id)
    return as_a_file(draft.name, draft.text)


def _posted(request: Request, name: str) -> str:
    return request.POST.get(name, "").replace("\r\n", "\n")


def _bar(request: Request, draft: Draft, state: State, tab: str = "forms") -> HttpResponse:
    status = 409 if state.is_a_clash else 422 if state.refusal else 200
    return render(request, "workshop/bar.html", _context(draft, state) | {"tab": tab}, status=status)


def _context(draft: Draft, state: State) -> dict[str, Any]:
    try:
        names = known.completions(parsed(draft.text))
    except Flaw:
        names = []
    return {"draft": draft, "state": state, "problem": problem_in(draft.text), "names": " ".join(names)}

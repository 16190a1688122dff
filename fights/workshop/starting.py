"""The ways to begin a draft: the quick start, a copy, or a file."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from accounts.forms import NewcomerForm
from fights.workshop.editor.writing import parsed, rewritten, written
from fights.workshop.quick_questions import QuickStartForm
from fights.workshop.quick_rules import QuickRules
from rulebooks import lookup
from rulebooks.drafts import UNNAMED, start_draft
from rulebooks.models import Rulebook
from rulesets import rulebook
from rulesets.rulebook.fields import LONGEST_LINE
from runtime.requests import Request

TOO_LARGE = f"That is over {rulebook.LARGEST_RULEBOOK // 1000} kB, which is too large for a rulebook."
BLANK = {"format": 1, "name": UNNAMED, "meters": {"hp": 10}, "ending": {"loses": "hp <= 0"}}


class RulebookFileField(forms.FileField):
    """It gives the file's text."""

    def __init__(self, **how: Any) -> None:
        widget = forms.FileInput({"data-largest": rulebook.LARGEST_RULEBOOK, "data-too-large": TOO_LARGE})
        super().__init__(widget=widget, required=False, **how)

    def clean(self, *given: Any) -> str:
        file: UploadedFile[Any] | None = super().clean(*given)
        if file and (file.size or 0) > rulebook.LARGEST_RULEBOOK:
            raise forms.ValidationError(TOO_LARGE)
        try:
            return str(file.read().decode("utf-8-sig")) if file else ""
        except UnicodeDecodeError as error:
            raise forms.ValidationError("That file is not UTF-8 text. Save it as UTF-8, and try again.") from error


class FileForm(NewcomerForm):
    file = RulebookFileField(label="A rulebook file")

    def clean_file(self) -> str:
        if not (text := self.cleaned_data["file"]) and "blank" not in self.data:
            raise forms.ValidationError("Choose a file.")
        return written(BLANK) if "blank" in self.data else str(text)


def quick_start(request: Request) -> HttpResponse:
    form = QuickStartForm(request, request.POST or None, is_private=True)
    started = _start(form, lambda: written(QuickRules(form.cleaned_data).data()), "draft_preview")
    if started:
        messages.success(request, "Your rules are ready. Try them, or publish them to fight a friend.")
    return started or render(request, "workshop/quick_start.html", {"form": form})


def other_ways(request: Request) -> HttpResponse:
    form = FileForm(request, request.POST or None, request.FILES or None, is_private=True)
    starters = {key: parsed(rulebook.starter_text(key)) for key in rulebook.STARTERS}
    context = {"form": form, "shelves": {"Starters": starters, "Systems that communities play": _about_examples()}}
    return _start(form, lambda: form.cleaned_data["file"]) or render(request, "workshop/other_ways.html", context)


def copy(request: Request, ruleset: str) -> HttpResponse:
    if not (text := _examples().get(ruleset) or lookup.text_of(lookup.to_read_or_404(ruleset))):
        raise Http404
    stored = lookup.stored(ruleset)
    form = NewcomerForm(request, request.POST if request.method == "POST" else None, is_private=True)
    started = _start(form, lambda: _with_credit(text), based_on=stored.rulebook if stored else None)
    return started or render(request, "workshop/copy.html", {"form": form, "ruleset": rulebook.load(text)})


def _start(
    form: NewcomerForm, text: Callable[[], str], page: str = "draft_forms", based_on: Rulebook | None = None
) -> HttpResponse | None:
    if form.is_valid():
        try:
            return redirect(page, start_draft(owner=form.player(), text=text(), based_on=based_on).pk)
        except rulebook.Flaw as flaw:
            form.add_error(None, flaw.message)
    return None


def _with_credit(text: str) -> str:
    """It names no player, since they may delete their account. The rules page names the author while there is one."""
    data = parsed(text)
    credit = f"Based on “{data['name']}”. {data.get('credit', '')}".strip()
    return rewritten(text, data | {"credit": credit}) if len(credit) <= LONGEST_LINE else text


@cache
def _examples() -> dict[str, str]:
    paths = sorted((settings.ASSETS / "examples" / "rulebooks").glob("*.toml"))
    return {f"example-{path.stem}": path.read_text(encoding="utf-8") for path in paths}


@cache
def _about_examples() -> dict[str, Any]:
    return {key: parsed(text) for key, text in _examples().items()}

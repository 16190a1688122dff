"""Rulebooks as files: loading one, downloading one, and the list of those that a player can start from."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import NewcomerForm
from accounts.guests import player_or_404
from accounts.models import Player
from fights.community.privacy.deletion import abandoned_rulebooks
from fights.exports import downloads
from rulebooks import lookup
from rulebooks.models import Rulebook
from rulebooks.publishing import publish
from rulesets import rulebook
from runtime.requests import Request

TOO_LARGE = f"That is over {rulebook.LARGEST_RULEBOOK // 1000} kB, which is too large for a rulebook."


class LoadForm(NewcomerForm):
    file = forms.FileField(
        label="A rulebook file",
        required=False,
        widget=forms.FileInput({"data-largest": rulebook.LARGEST_RULEBOOK, "data-too-large": TOO_LARGE}),
    )
    text = forms.CharField(
        label="Or its text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "class": "code", "spellcheck": "false", "autocapitalize": "off"}),
    )
    replacing = forms.ModelChoiceField(
        Rulebook.objects.none(),
        label="Load it as",
        required=False,
        to_field_name="key",
        empty_label="A new rulebook",
        help_text="A new version keeps the link and the fighters. Fights that exist keep the version that they have.",
    )

    def offer(self, own: list[Rulebook]) -> None:
        field = self.fields["replacing"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Rulebook.objects.filter(pk__in=[book.pk for book in own])
        field.choices = [("", "A new rulebook"), *((book.key, f"A new version of {book}") for book in own)]
        if not own:
            del self.fields["replacing"]

    def clean_file(self) -> str:
        file: UploadedFile[Any] | None = self.cleaned_data["file"]
        if file and (file.size or 0) > rulebook.LARGEST_RULEBOOK:
            raise forms.ValidationError(TOO_LARGE)
        try:
            return str(file.read().decode("utf-8-sig")) if file else ""
        except UnicodeDecodeError as error:
            raise forms.ValidationError("That file is not UTF-8 text. Save it as UTF-8, and try again.") from error

    def clean(self) -> None:
        """A file wins over the box, and its text goes there, where a flaw can be mended."""
        super().clean()
        if text := self.cleaned_data.get("file"):
            self.cleaned_data["text"], self.data = text, self.request.POST.dict() | {"text": text}
        if not self.errors and not self.cleaned_data["text"].strip():
            self.add_error("text", "Choose a file, or paste its text.")


def index(request: Request) -> HttpResponse:
    own = list(request.user.rulebooks.all()) if isinstance(request.user, Player) else []
    form, flaw = LoadForm(request, request.POST or None, request.FILES or None), None
    form.offer(own)
    if form.is_valid():
        try:
            book = publish(
                author=form.player(), text=form.cleaned_data["text"], replacing=form.cleaned_data.get("replacing")
            )
        except rulebook.Flaw as found:
            flaw = found
        else:
            messages.success(request, f"{book} is loaded. Whoever has this page's link can fight by it.")
            return redirect(book)
    return render(
        request, "workshop/index.html", {"form": form, "flaw": flaw, "own": own, "starters": lookup.starters()}
    )


@require_POST
def remove(request: Request, rulebook: str) -> HttpResponse:
    book = get_object_or_404(player_or_404(request).rulebooks, key=rulebook)
    book.author = None
    book.save(update_fields=["author"])
    is_gone, _ = abandoned_rulebooks().filter(pk=book.pk).delete()
    kept = f"{book} is off your list. Its link still works, because fights or fighters use it."
    messages.success(request, f"{book} is deleted." if is_gone else kept)
    return redirect("rulebooks")


@require_safe
def download(request: Request, ruleset: str) -> StreamingHttpResponse:
    """A built-in ruleset gives the starter that copies it, if there is one."""
    rules = lookup.to_read_or_404(ruleset)
    if not (text := lookup.text_of(rules)):
        raise Http404
    return downloads.download(iter([text]), downloads.file_name(rules.guide.name, ".toml"), "application/toml")

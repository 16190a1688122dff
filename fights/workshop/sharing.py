"""Publishing a draft, what each version changed, and taking a rulebook back."""

from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.fields import ChipsField
from accounts.forms import NewcomerForm
from fights.community.privacy.deletion import abandoned_rulebooks
from fights.core.numbers import whole_number
from fights.workshop.differences import breaks_sheets, differences
from fights.workshop.editing import own_draft
from fights.workshop.editor.problems import problem_in
from rulebooks import lookup
from rulebooks.models import Draft, Rulebook
from rulebooks.publishing import obstacle, publish_draft
from rulesets.rulebook import Flaw, load
from runtime.requests import Request


class PublishForm(NewcomerForm):
    audience = ChipsField(
        label="Who can find it?",
        choices=[("link", "Only those who get its link"), ("library", "Anyone, in this site’s library")],
    )


def publish(request: Request, draft_id: int) -> HttpResponse:
    draft = own_draft(request, draft_id)
    book, seen = draft.rulebook, sha256(draft.text.encode()).hexdigest()
    latest, problem = book.versions.last() if book else None, problem_in(draft.text)
    form = PublishForm(
        request, request.POST or None, initial={"audience": "library" if book and book.is_listed else "link"}
    )
    if form.is_valid():
        is_listed = form.cleaned_data["audience"] == "library"
        try:
            if book and "only_audience" in request.POST:
                _list(book, is_listed=is_listed)
                messages.success(request, "It is in the library." if book.is_listed else "It is out of the library.")
                return redirect(request.path)
            if request.POST.get("seen") != seen:
                raise Flaw("The draft has changed since this page was drawn. Look again, and then publish.")
            form.player()
            _list(book := publish_draft(draft), is_listed=is_listed)
        except Flaw as flaw:
            form.add_error(None, flaw.message)
        else:
            messages.success(request, f"{book} is published. Whoever has this page’s link can fight by it.")
            return redirect(book)
    context: dict[str, Any] = {"draft": draft, "tab": "publish", "form": form, "seen": seen, "problem": problem}
    context |= {"latest": latest, "obstacle": obstacle(draft.owner, book)}
    context["is_new"] = not (problem or context["obstacle"] or (latest and latest.text == draft.text))
    if book and latest and context["is_new"]:
        old, new = lookup.version(latest.key), load(draft.text)
        context |= {"differences": differences(old, new), "breaks_sheets": breaks_sheets(book.key, old, new)}
    return render(request, "workshop/publish.html", context)


def _list(book: Rulebook, *, is_listed: bool) -> None:
    if is_listed and book.author and (why := obstacle(book.author, book)):
        raise Flaw(why)
    unfeatured = {} if is_listed else {"is_featured": False}
    Rulebook.objects.filter(pk=book.pk, is_hidden=False).update(is_listed=is_listed, **unfeatured)
    book.refresh_from_db()


@require_POST
def remove(request: Request, draft_id: int) -> HttpResponse:
    draft = own_draft(request, draft_id)
    kept = f"{draft} is off your list. Its link still works, because it is in use."
    messages.success(request, f"{draft} is deleted." if _give_up(draft) else kept)
    return redirect("rulebooks")


@transaction.atomic
def _give_up(draft: Draft) -> bool:
    """Whether nothing is left of it."""
    published = Rulebook.objects.filter(pk=draft.rulebook_id or 0)
    draft.delete()
    published.update(author=None)
    abandoned_rulebooks().filter(pk__in=published).delete()
    return not published.exists()


@require_safe
def changes(request: Request, rulebook: str) -> HttpResponse:
    book = get_object_or_404(Rulebook, key=rulebook, is_hidden=False, is_trial=False)
    versions = list(book.versions.defer("text"))
    number = whole_number(request.GET.get("version")) or len(versions)
    if not 1 <= number <= len(versions):
        raise Http404
    compared = [lookup.version(each.key) for each in versions[max(0, number - 2) : number]]
    context = {"book": book, "versions": versions[::-1], "version": versions[number - 1]}
    return render(request, "workshop/changes.html", context | {"differences": compared[1:] and differences(*compared)})

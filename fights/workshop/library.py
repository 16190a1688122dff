"""The rules that a site has beyond its menus: a player's own, the starters, and those that authors have listed."""

from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from fights.core.admission import kept_from
from fights.core.numbers import whole_number
from rulebooks import lookup
from rulebooks.models import Rulebook
from runtime import downloads
from runtime.requests import Request

A_PAGE = 20
ORDERS = {"": ("-is_featured", "-fights_played", "pk"), "name": ("name", "pk"), "newest": ("-pk",)}


@require_safe
def index(request: Request) -> HttpResponse:
    words, page = request.GET.get("q", "").replace("\0", "").strip()[:80], whole_number(request.GET.get("page")) or 1
    books = _shown_to(request.user).order_by(*ORDERS.get(request.GET.get("order", ""), ORDERS[""]))
    if words:
        books = books.filter(Q(name__icontains=words) | Q(author__name__icontains=words))
    found = list(books.select_related("author")[(page - 1) * A_PAGE : page * A_PAGE + 1])
    player = request.user if isinstance(request.user, Player) else None
    context = {
        "drafts": player and player.rulebook_drafts.select_related("rulebook").defer("text"),
        "starters": lookup.starters(),
        "books": found[:A_PAGE],
        "words": words,
        "next_page": page + 1 if found[A_PAGE:] else None,
    }
    return render(request, "workshop/index.html", context)


def _shown_to(viewer: object) -> QuerySet[Rulebook]:
    books = Rulebook.objects.filter(Q(is_featured=True) | Q(author__is_active=True), is_listed=True)
    return books.exclude(author__in=kept_from(viewer)) if isinstance(viewer, Player) else books


@require_safe
def download(request: Request, ruleset: str) -> StreamingHttpResponse:
    """A built-in ruleset gives the starter that copies it, if there is one."""
    rules = lookup.to_read_or_404(ruleset)
    if not (text := lookup.text_of(rules)):
        raise Http404
    return as_a_file(rules.guide.name, text)


def as_a_file(name: str, text: str) -> StreamingHttpResponse:
    return downloads.download(iter([text]), downloads.file_name(name, ".toml", untitled="Rules"), "application/toml")

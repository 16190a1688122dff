from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fights.community.search.indexing import has_backlog
from fights.community.search.queries import MOST_WORDS
from fights.community.search.results import Search


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("q", "")
    found = Search(typed, request.user, request.GET.get("after", ""))
    context = {"typed": typed, "search": found, "most_words": MOST_WORDS, "has_backlog": has_backlog}
    return render(request, "search/search.html", context)

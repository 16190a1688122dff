from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from fights.core.numbers import whole_number
from fights.models import Fight

FIGHTS_A_PAGE = 20


def page_of(request: HttpRequest, fights: QuerySet[Fight]) -> dict[str, Any]:
    """The context for one page of a list. One more than fits says whether there is another: a paginator would count."""
    page = whole_number(request.GET.get("page")) or 1
    found = list(fights[(page - 1) * FIGHTS_A_PAGE : page * FIGHTS_A_PAGE + 1])
    return {
        "fights": found[:FIGHTS_A_PAGE],
        "previous_page": page - 1,
        "next_page": page + 1 if len(found) > FIGHTS_A_PAGE else None,
    }

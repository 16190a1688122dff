from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from fights.community.lobby.public import with_people
from fights.core.numbers import whole_number
from fights.models import Fight

FIGHTS_A_PAGE = 20


def page_of(request: HttpRequest, fights: QuerySet[Fight], parameter: str = "page") -> dict[str, Any]:
    """The context for one page of a list. One more than fits says whether there is another: a paginator would count."""
    page = whole_number(request.GET.get(parameter)) or 1
    # Only the ids are sorted, since a fight's row is large.
    ids = list(fights.values_list("pk", flat=True)[(page - 1) * FIGHTS_A_PAGE : page * FIGHTS_A_PAGE + 1])
    found = with_people(Fight.objects.all()).in_bulk(ids[:FIGHTS_A_PAGE])
    return {
        "fights": [found[pk] for pk in ids if pk in found],
        "parameter": parameter,
        "previous_page": page - 1,
        "next_page": page + 1 if len(ids) > FIGHTS_A_PAGE else None,
    }

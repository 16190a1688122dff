"""Every refusal as `{"detail": "field: What is wrong."}`, with the status that it is owed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import AuthenticationError, HttpError, ValidationError

from fights.api.parsing import LARGEST_BODY
from fights.core.changes import Refused
from fights.core.posting import Stale
from fights.pages.readers import View
from rulesets.errors import Illegal
from rulesets.faulty_plugins import blaming_plugins
from rulesets.words import named

EXPECTED = (HttpError, ValidationError, Illegal, Refused, RequestDataTooBig, TooManyFieldsSent)
MOST_COMPLAINTS = 5


def error_reply(status: int, detail: str, **headers: str) -> JsonResponse:
    return JsonResponse({"detail": detail}, status=status, headers=headers)


def refusal_reply(request: HttpRequest, error: Any) -> JsonResponse:
    match error:
        case AuthenticationError():
            detail = "Authorization: Send a valid token, as Bearer TOKEN."
            return error_reply(401, detail, **{"WWW-Authenticate": "Bearer"})
        case HttpError() if isinstance(error.__cause__, EXPECTED):  # django-ninja wraps what the parser raises
            return refusal_reply(request, error.__cause__)
        case HttpError():
            return error_reply(error.status_code, error.message)
        case Stale():
            return error_reply(409, f"seen: {error}")
        case RequestDataTooBig():
            return error_reply(413, f"body: It is over the limit of {LARGEST_BODY:,} bytes.")
        case TooManyFieldsSent():
            return error_reply(413, "query: It has too many parameters.")
        case ValidationError():
            return error_reply(422, " ".join(map(_complaint, error.errors[:MOST_COMPLAINTS])))
    return error_reply(422, str(error))


@contextmanager
def blaming(field: str, names: Sequence[str] = ()) -> Iterator[None]:
    """Puts what is refused inside down to this field of the request, and calls the fighters by name."""
    try:
        with blaming_plugins():
            yield
    except Stale:
        raise
    except Refused as refusal:
        raise Illegal(named(str(refusal), names), field) from None
    except Illegal as problem:
        # The engine's `by` and `fighters` are keys of a script, which a request does not have.
        path = field if problem.field in ("", field, "by", "fighters") else f"{field}.{problem.field}"
        raise Illegal(named(problem.message, names), path) from None


@csrf_exempt
def no_such_address(request: HttpRequest) -> JsonResponse:
    return error_reply(404, "path: There is nothing here. /api/v1/docs lists what there is.")


def with_json_errors(view: View) -> Callable[..., HttpResponseBase]:
    """Covers the two refusals that django-ninja makes without asking its exception handlers."""

    @csrf_exempt
    @wraps(view)
    def answered(request: HttpRequest, **route: Any) -> HttpResponseBase:
        try:
            response = view(request, **route)
        except Http404:
            return no_such_address(request)
        if response.status_code == 405:
            return error_reply(405, f"method: This address takes {response['Allow']}.", Allow=response["Allow"])
        return response

    return answered


def _complaint(error: dict[str, Any]) -> str:
    # A place starts with "body" and the name of the view's argument, or with "query".
    source, *place = error["loc"]
    field = ".".join(map(str, place[1:] if source == "body" else place)) or source
    return f"{field}: {error['msg'].removeprefix('Value error, ').rstrip('.')}."

"""Posting to an address that a player gave us, which must not be a way to reach anything else."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any, NamedTuple

import requests
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from fights.community.notices.transports.trouble import Outage, Refusal, Throttled

TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 24 * 60 * 60
LONGEST_ERROR = 4096


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    error: dict[str, Any]  # the body of a refusal, if that is a JSON object


def post(address: str, *, allowed: re.Pattern[str], **request: Any) -> Reply:
    """`allowed` must match the whole address, so no quirk of parsing can hide another host."""
    if not allowed.fullmatch(address):
        raise Refusal("This site does not post to that address.")
    with requests.post(address, allow_redirects=False, stream=True, timeout=TIMEOUT_SECONDS, **request) as reply:
        return Reply(reply.status_code, reply.headers, {} if reply.ok else _error_in(reply))


def _error_in(reply: requests.Response) -> dict[str, Any]:
    with suppress(ValueError, requests.RequestException):
        if isinstance(error := json.loads(next(reply.iter_content(LONGEST_ERROR), b"")), dict):
            return error
    return {}


def wait_in(header: str | None) -> timedelta | None:
    """Reads a header such as Retry-After, which holds either seconds or a date."""
    date = parse_http_date_safe(header or "")
    with suppress(ValueError):
        seconds = date - timezone.now().timestamp() if date else float(header or "")
        return timedelta(seconds=min(max(seconds, 1), LONGEST_WAIT_SECONDS))
    return None


def rest(destinations: QuerySet[Any], wait: timedelta) -> None:
    """Holds back everything for these destinations, in every process."""
    until = timezone.now() + wait
    destinations.filter(rests_until__lt=until).update(rests_until=until)


def raise_for_trouble(reply: Reply, service: str, *, throttled: bool, rest: Callable[[timedelta], None]) -> None:
    """`rest` holds back all that shares this address's rate limit."""
    status, wait = reply.status, wait_in(reply.headers.get("Retry-After"))
    if throttled:
        wait = wait or timedelta(minutes=1)
        rest(wait)
        raise Throttled(wait)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.REQUEST_TIMEOUT:
        if wait:
            rest(wait)
        raise Outage(f"{service} has a fault (status {status}).", wait)
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        raise Refusal(f"{service} refused the message (status {status}).")

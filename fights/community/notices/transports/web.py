"""Posting to an address that a player gave us, which must not be a way to reach anything else."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from typing import Any

import requests
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from fights.community.notices.transports.trouble import TryLater, Undeliverable

TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 24 * 60 * 60


def post(address: str, *, allowed: re.Pattern[str], **request: Any) -> requests.Response:
    """`allowed` must match the whole address, so no quirk of parsing can hide another host. The reply has no body."""
    if not allowed.fullmatch(address):
        raise Undeliverable("its address is not allowed")
    with requests.post(address, allow_redirects=False, stream=True, timeout=TIMEOUT_SECONDS, **request) as reply:
        return reply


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


def raise_for_trouble(reply: requests.Response, *, throttled: bool, rest: Callable[[timedelta], None]) -> None:
    """`rest` holds back all that shares this address's rate limit."""
    status, wait = reply.status_code, wait_in(reply.headers.get("Retry-After"))
    if throttled:
        wait = wait or timedelta(minutes=1)
    if throttled or status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.REQUEST_TIMEOUT:
        if wait:
            rest(wait)
        raise TryLater(f"status {status}", wait)
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        raise Undeliverable(f"status {status}")

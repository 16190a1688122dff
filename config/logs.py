"""What the log says. It names code, routes and numbers, and never quotes what a player sent.

Any exception's message may quote prose or a secret, and so may anything that a library logs. So neither is
searched for secrets: both are left out, but for the parts that are known to be safe.
"""

import logging
import os
import re
import sqlite3
import sys
import traceback
from collections.abc import Iterator
from copy import copy

from django.core.exceptions import ImproperlyConfigured
from django.db import Error as DatabaseError
from django.http import HttpRequest

from config.requestlog import method_and_route

SECRET_PATH = re.compile(
    r"/(invites?|join|referee|judge|judge-invites|bracket|panel|watch|resume|key"
    r"|confirm-email|unsubscribe|webhooks/\d+)/[^/\s]+"
)
OUR_PACKAGES = ("accounts", "characters", "config", "fights", "rulebooks", "rulesets", "runtime")
ABOUT_CODE = (AttributeError, ImportError, ImproperlyConfigured, NameError)  # their messages quote no values
WORKERS_FRAME = re.compile(r'^  File ".+", line \d+, in \S+$', re.MULTILINE)
LONGEST_HOST = 100

LOGGING: dict[str, object] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": f"{__name__}.DiscreetFormatter", "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "config": {"level": "INFO"},
        "django": {"level": "ERROR"},  # it warns of every 404, which has its line already
        "urllib3": {"level": "CRITICAL"},  # whoever sends a notice reports how that failed
    },
}


class SecretlessFormatter(logging.Formatter):
    """Keeps the secrets of links out of the log, wherever in a message or a traceback they turn up."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_PATH.sub(r"/\1/…", super().format(record))


class DiscreetFormatter(SecretlessFormatter):
    """Trusts our own messages, and nobody else's."""

    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)  # other handlers get the same one
        fault = record.exc_info[1] if record.exc_info else None
        request = getattr(record, "request", None)
        if record.name == "django.security.DisallowedHost" and isinstance(request, HttpRequest):
            record.msg, record.args, fault = _refused_host(request), None, None
        elif record.name.partition(".")[0] not in OUR_PACKAGES:
            record.msg, record.args = _what_a_library_said(record, request), None
            fault = fault or sys.exception()  # daphne logs a traceback as its message
        record.exc_info, record.exc_text = None, "".join(_traceback(fault, set())).rstrip() if fault else None
        return super().format(record)


def in_brief(fault: BaseException) -> str:
    """An exception's kind, and as much of its cause as can be told without quoting any data."""
    kind, cause = type(fault).__name__, fault.__cause__ if isinstance(fault, DatabaseError) else fault
    facts: list[str | None] = []
    if about := getattr(cause, "diag", None):  # psycopg's, which a site on SQLite need not load
        kind = type(cause).__name__
        facts = [about.sqlstate, about.table_name, about.column_name, about.constraint_name]
    elif isinstance(cause, sqlite3.Error):
        facts = [getattr(cause, "sqlite_errorname", None)]
    elif isinstance(cause, OSError) and isinstance(cause.errno, int) and cause.errno > 0:
        facts = [os.strerror(cause.errno)]
    elif isinstance(cause, ABOUT_CODE):
        facts = [str(cause)]
    return f"{kind} ({', '.join(filter(None, facts))})" if any(facts) else kind


def _refused_host(request: HttpRequest) -> str:
    host = re.split(r"[/?@\s]", request.META.get("HTTP_HOST", ""))[0][:LONGEST_HOST]
    return f"Refused a request for the host {host!a}. If that is this site's address, set RIPOSTE_URL to it."


def _what_a_library_said(record: logging.LogRecord, request: object) -> str:
    if isinstance(request, HttpRequest):
        return f"{record.name}: {method_and_route(request)} failed"
    if record.args and isinstance(record.msg, str):  # a template, which the library's author wrote
        return f"{record.name}: {re.sub(r'%[sdir]', '…', record.msg)}"
    return f"{record.name}: see {record.filename}, line {record.lineno}"


def _traceback(fault: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(fault))
    cause = fault.__cause__ or (None if fault.__suppress_context__ else fault.__context__)
    for earlier in (cause, *(fault.exceptions if isinstance(fault, BaseExceptionGroup) else ())):
        if earlier and id(earlier) not in seen:
            yield from _traceback(earlier, seen)
            yield "Which led to:\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(fault.__traceback__)
    if type(fault).__name__ == "_RemoteTraceback":  # a worker process sends its frames as text
        yield from (f"{frame}\n" for frame in WORKERS_FRAME.findall(str(fault)))
    yield f"{in_brief(fault)}\n"

"""The `riposte` command of the current folder, with a line in the data folder for each SQL statement."""

import os
from contextvars import ContextVar
from pathlib import Path
from types import SimpleNamespace

from django.core.handlers.asgi import ASGIHandler
from django.db.backends import utils
from django.db.backends.base.base import BaseDatabaseWrapper

from config import cli

cause = ContextVar("cause", default="background")
handle = ASGIHandler.__call__


async def handle_and_label(self, scope, receive, send):
    cause.set("move" if (b"hx-trigger", b"composer") in scope["headers"] else "request")
    await handle(self, scope, receive, send)


def note(*message, **details):
    with Path(os.environ["RIPOSTE_DATA_DIR"], "statements").open("a") as file:
        print(cause.get(), file=file)


def main():
    ASGIHandler.__call__ = handle_and_label
    BaseDatabaseWrapper.queries_logged = True  # Django then logs every statement, with BEGIN and COMMIT
    utils.logger = SimpleNamespace(debug=note)
    cli.main()

"""The `riposte` command of the current folder, with a line in the data folder for each SQL statement."""

import os
import threading
from pathlib import Path
from types import SimpleNamespace

from django.core.handlers.base import BaseHandler
from django.db.backends import utils
from django.db.backends.base.base import BaseDatabaseWrapper

from config import cli

causes = {}  # by thread, since a request runs in one from start to end
respond = BaseHandler.get_response


def label_and_respond(self, request):
    causes[threading.get_ident()] = "move" if b"do=move" in request.body.split(b"&") else "request"
    try:
        return respond(self, request)
    finally:
        del causes[threading.get_ident()]


def note(*message, **details):
    with Path(os.environ["RIPOSTE_DATA_DIR"], "statements").open("a") as file:
        print(causes.get(threading.get_ident(), "background"), file=file)


def main():
    BaseHandler.get_response = label_and_respond
    BaseDatabaseWrapper.queries_logged = True  # Django then logs every statement, with BEGIN and COMMIT
    utils.logger = SimpleNamespace(debug=note)
    cli.main()

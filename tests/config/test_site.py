import logging
import re
from pathlib import Path

from django.db import OperationalError, connection
from django.test import Client

from config.datafolder import secret_key
from config.logs import SecretlessFormatter
from rulesets.registry import RULESETS

ROOT = Path(__file__).resolve().parents[2]


def test_healthz_answers_when_the_database_does(client, db, monkeypatch):
    def fail():
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with monkeypatch.context() as broken:
        broken.setattr(connection, "cursor", fail)
        assert client.get("/healthz").status_code == 503


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    assert secret_key(tmp_path) == secret_key(tmp_path) != ""
    assert [(path.name, path.stat().st_mode & 0o077) for path in tmp_path.iterdir()] == [("secret_key", 0)]


def test_link_secrets_stay_out_of_the_log():
    record = logging.makeLogRecord({"msg": "Failed: %s and %s", "args": ("/watch/abc123/", "/invite/abc123/build/")})
    assert SecretlessFormatter().format(record) == "Failed: /watch/…/ and /invite/…/build/"


def test_a_post_that_is_turned_away_at_the_door_is_handed_back(fight):
    for browser, status in ((Client(enforce_csrf_checks=True), 403), (Client(), 404)):
        response = browser.post(fight.get_absolute_url(), {"text": "Twenty minutes' <work>"})
        assert response.status_code == status
        assert "Twenty minutes&#x27; &lt;work&gt;" in response.text


def test_no_template_view_or_script_names_a_ruleset():
    named = re.compile(rf"""["'/.]({"|".join(RULESETS)})["'/.\s]""")
    folders = ("templates", "static/js", "static/css", "fights", "characters", "rulebooks", "accounts")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.*") if path.suffix != ".pyc"]
    assert len(files) > 50
    assert [str(path) for path in files if named.search(path.read_text())] == []

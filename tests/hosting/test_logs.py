import logging
import re
import socket

import pytest
import requests
from django.db import IntegrityError
from websockets.sync.client import connect

from config.logs import DiscreetFormatter, in_brief
from tests.hosting.sites import FIRST, wait_until

HUSH = "hush" * 6  # stands for prose, a token, a password and a link's secret alike


@pytest.mark.parametrize("server", ["daphne", pytest.param("uvicorn", marks=pytest.mark.long)])
def test_the_log_says_what_happened_and_quotes_nobody(site, server):
    live = site().holding(FIRST).start("--server", server)
    live.sql("UPDATE fights_fight SET watch_secret = ? WHERE id = 1", HUSH)
    posts, socket_url = f"{live.url}/api/v1/fights/1/posts", f"ws://127.0.0.1:{live.port}/watch/{HUSH}/socket"

    def post(token, key):
        headers = {"Authorization": f"Bearer {token}"}
        return requests.post(posts, json={"key": key, "text": HUSH}, headers=headers, timeout=60).status_code

    assert (post("Ada", "first"), post(HUSH, "first")) == (201, 401)
    assert live.get(f"/watch/{HUSH}/?q={HUSH}", cookies={"sessionid": HUSH}).ok
    for path in (f"/invite/{HUSH}/", f"/resume/{HUSH}/", f"/{HUSH}", f"/static/{HUSH}"):
        live.get(path, headers={"Referer": f"{live.url}/{HUSH}"})
    assert requests.post(f"{live.url}/account/login/", {"password": HUSH}, timeout=60).status_code == 403
    assert live.get(f"/watch/{HUSH}/", headers={"Host": "fights.example.org"}).status_code == 400
    with connect(socket_url) as reader:
        reader.recv(60)
    with socket.create_connection(("127.0.0.1", live.port), timeout=60) as garbled:
        garbled.sendall(f"GET /{HUSH} {HUSH}\r\n\r\n".encode())
        garbled.recv(100)

    # Now things go wrong, in ways whose messages quote the data.
    live.sql(f"CREATE TRIGGER fails BEFORE INSERT ON fights_post BEGIN SELECT RAISE(ABORT, '{HUSH}'); END")
    assert post("Ada", "second") == 500
    live.sql("UPDATE fights_fight SET house_rules = ? WHERE id = 1", f'[{{"label": ["{HUSH}"]}}]')
    assert live.get(f"/watch/{HUSH}/").status_code == 500
    faults = live.log.count("\nValidationError")
    with connect(socket_url):
        wait_until(lambda: live.log.count("\nValidationError") > faults)

    assert "hush" not in live.log
    for line in (
        "Starting, with the SQLite database",
        r"POST /api/v1/fights/1/posts 201 \d+ ms",
        r"GET /watch/…/ 200",
        r"GET \(no route\) 404",
        "host 'fights.example.org'.*RIPOSTE_URL",
        r"fights/core/posting\.py",
        r"IntegrityError \(SQLITE_CONSTRAINT_TRIGGER\)",
        "in _read_news",
    ):
        assert re.search(line, live.log), line


@pytest.mark.parametrize(("message", "values"), [("Sent %s", (HUSH,)), (f"Sent {HUSH}", ())])
def test_what_a_library_quotes_is_left_out(message, values):
    record = logging.makeLogRecord({"name": "library", "msg": message, "args": values})
    assert DiscreetFormatter().format(record).startswith("library: ")
    assert HUSH not in DiscreetFormatter().format(record)


def test_a_database_fault_names_its_kind_and_not_its_row(ada, ben):
    ben.resume_secret = ada.resume_secret
    with pytest.raises(IntegrityError) as failure:
        ben.save()
    assert "unique" in in_brief(failure.value).lower()
    assert ada.resume_secret not in in_brief(failure.value)

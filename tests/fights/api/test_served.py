"""The API on a real server, on loopback: requests at the same moment, and generated ones."""

import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Barrier

import pytest
import requests

from examples.client import Bot
from tests.cast import ATTACK, RESIST
from tests.server import Server

AT_ONCE = 20
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("api"))
    yield server.start()
    server.stop()
    assert "Traceback" not in server.log


def bot_with_fighter(server):
    bot = Bot(server.url, "Bot", Random(0))
    bot.character = bot.adopt_fighter(bot.call("/rulesets/d20"))
    return bot


@pytest.fixture
def challenge(server):
    host = bot_with_fighter(server)
    return host, host.call("/fights", {"character": host.character, "title": "T", "options": {"first": 0}})


@pytest.fixture
def about_to_roll(server, challenge):
    """The defender, and a fight that waits for them to resist."""
    (host, fight), defender = challenge, bot_with_fighter(server)
    defender.call(f"/invites/{fight['invite']}", {"character": defender.character})
    host.call(f"/fights/{fight['id']}/posts", {"key": "k", "move": ATTACK, "seen": 0})
    return defender, fight["id"]


def all_at_once(path, bots_and_bodies):
    start = Barrier(len(bots_and_bodies))

    def send(bot, body):
        start.wait(timeout=60)
        headers = {"Authorization": f"Bearer {bot.token}"}
        return requests.post(f"{bot.site}/api/v1{path}", json=body, headers=headers, timeout=60)

    with ThreadPoolExecutor(len(bots_and_bodies)) as pool:
        return list(pool.map(send, *zip(*bots_and_bodies, strict=True)))


@pytest.mark.parametrize(("key", "others_get"), [("same", 200), ("key {}", 409)])
def test_simultaneous_submissions_of_one_move_make_one_move(about_to_roll, key, others_get):
    bot, fight = about_to_roll
    posts = [(bot, {"key": key.format(number), "move": RESIST, "seen": 1}) for number in range(AT_ONCE)]
    replies = all_at_once(f"/fights/{fight}/posts", posts)
    assert Counter(reply.status_code for reply in replies) == {201: 1, others_get: AT_ONCE - 1}
    assert len({reply.text for reply in replies if reply.ok}) == 1
    record = bot.call(f"/fights/{fight}/record")
    assert (len(record["moves"]), len(record["posts"]), len(record["fairness"]["rolls"])) == (2, 2, 2)


def test_one_of_several_who_join_at_once_gets_the_seat(server, challenge):
    bots = [bot_with_fighter(server) for _ in range(5)]
    replies = all_at_once(f"/invites/{challenge[1]['invite']}", [(bot, {"character": bot.character}) for bot in bots])
    assert Counter(reply.status_code for reply in replies) == {200: 1, 404: 4}


@pytest.mark.long
def test_generated_requests_get_the_replies_that_the_document_lists(server, about_to_roll, tmp_path):
    bot, fight = about_to_roll
    # Without a real fight, nearly every request would stop at a 404.
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = {fight}\n')
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"),
        *("--header", f"Authorization: Bearer {bot.token}", "--checks", CHECKS),
        *("--exclude-path-regex", "call-off|stop"),
        *("--seed", "1", "--max-examples", "8", "--phases", "examples,fuzzing", "--generation-database", "none"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300, check=False)
    assert run.returncode == 0, run.stdout + run.stderr

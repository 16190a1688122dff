"""kill -9 of the server."""

import signal
import time
from http.client import HTTPConnection
from json import dumps
from random import Random

import pytest

from tests.faults.audit import audit
from tests.faults.crowd import Crowd
from tests.faults.players import Duel
from tests.faults.readers import Reader
from tests.faults.sites import Site

KILLS = 20


def kill_amid_a_post(process, crowd, random):
    for reader in crowd.readers:
        reader.until_connected()
    crowd.until(lambda: crowd.posting, "a post to be on its way")
    time.sleep(random.uniform(0, 0.03))  # so that the kills fall at different points of it
    process.stop()
    assert process.process.returncode == -signal.SIGKILL


@pytest.mark.long
def test_twenty_kills_lose_nothing(tmp_path):
    random = Random(0)
    with Site(tmp_path) as site, Crowd(process := site.serve("daphne"), pause=0.05) as crowd:
        for _ in range(KILLS):
            crowd.plays_on(moves=1)
            kill_amid_a_post(process, crowd, random)
            process.start()
        crowd.plays_on()
        assert sum(player.lost_replies for player in crowd.players) > 0
        assert min(reader.disconnections for reader in crowd.readers) >= KILLS
    assert process.sql("PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in site.log


@pytest.mark.long
def test_while_one_process_is_dead_the_other_plays_on(tmp_path, postgresql, redis):
    random = Random(0)
    with Site(tmp_path, postgresql=postgresql, redis=redis) as site, Crowd(*site.serve_both(), pause=0.05) as crowd:
        for process in site.processes * 2:
            crowd.plays_on(moves=1)
            kill_amid_a_post(process, crowd, random)
            crowd.plays_on()  # so no lock has outlived its holder
            process.start()
        assert min(reader.disconnections for reader in crowd.readers) >= 2
    assert "Traceback" not in site.log


def test_a_move_whose_reply_died_with_the_server_is_not_made_again(tmp_path):
    with Site(tmp_path) as site:
        duel = Duel(process := site.serve("uvicorn"))
        actor, resister = duel.players
        duel.post(actor, duel.move_for(actor))
        reader, move = Reader(process, duel.watch_socket), duel.move_for(resister)

        never_read = HTTPConnection("127.0.0.1", process.port)
        headers = {"Authorization": f"Bearer {resister.token}", "Content-Type": "application/json"}
        never_read.request("POST", f"/api/v1{duel.path}/posts", dumps(move), headers)
        reader.until_it_has({"number": 2, "text": move["text"]})
        process.stop()
        never_read.close()
        process.start()

        again = resister.send(f"{duel.path}/posts", move)
        assert (again.status_code, again.json()["number"], len(again.json()["dice"])) == (200, 2, 2)
        duel.acknowledged.append(again.json())
        record = duel.finish()
        reader.until_it_has(record["posts"][-1])
        reader.leave()
        audit(record, duel.acknowledged, [reader.heard])

"""A database that goes away, or has no room left."""

import signal

import pytest
import requests

from tests.faults.audit import audit
from tests.faults.crowd import Crowd
from tests.faults.disk import disk_full
from tests.faults.players import Duel
from tests.faults.sites import Site
from tests.faults.waiting import PATIENCE, in_background

pytestmark = pytest.mark.long


def assert_explained(outages, cause):
    assert any(cause in reply.json()["detail"] for reply in outages)
    for reply in outages:
        assert reply.headers["Content-Type"] == "application/json"
        assert int(reply.headers["Retry-After"]) > 0


def health(process):
    return requests.get(f"{process.url}/healthz", timeout=PATIENCE).status_code


def test_postgresql_is_restarted_and_then_crashes(tmp_path, postgresql, redis):
    with Site(tmp_path, postgresql=postgresql, redis=redis) as site, Crowd(*site.serve_both()) as crowd:
        crowd.plays_on()
        with postgresql.stopped():
            assert health(site.processes[0]) == 503
            crowd.until_all_are_refused()
        crowd.plays_on()
        crowd.is_heard()

        crowd.until(lambda: crowd.posting, "a post to be on its way")
        postgresql.process.send_signal(signal.SIGQUIT)  # it writes nothing more, and must recover from its log
        postgresql.process.wait()
        postgresql.start()
        assert "automatic recovery in progress" in (postgresql.folder / "log").read_text()
        crowd.plays_on()

        assert [health(process) for process in site.processes] == [200, 200]
        assert_explained(crowd.outages, "cannot reach its database")


def test_a_move_whose_connection_is_cut_at_any_table_leaves_nothing_behind(tmp_path, postgresql):
    with Site(tmp_path, postgresql=postgresql) as site:
        duel = Duel(site.serve("daphne"))
        actor, resister = duel.players
        duel.post(actor, duel.move_for(actor))
        move = duel.move_for(resister)
        for table in ("fights_fight", "fights_seat", "fights_post", "fights_change"):
            with site.locking(table):
                reply = in_background(resister.send, f"{duel.path}/posts", move)
                site.sql("SELECT pg_terminate_backend(%s)", *site.until_waiting_for(table, 1))
                assert reply.result(PATIENCE).status_code == 503, table
        duel.post(resister, move)
        audit(duel.finish(), duel.acknowledged, [])


def test_the_disk_fills_and_is_cleared(tmp_path):
    with Site(tmp_path) as site, Crowd(process := site.serve("daphne"), pause=0.05) as crowd:
        # First the database cannot grow, so that writes break off partway. Then nothing can be written at all.
        for room in ((tmp_path / "data/riposte.sqlite3").stat().st_size, 0):
            crowd.plays_on()
            with disk_full(process, beyond=room):
                crowd.until_all_are_refused()
            assert_explained(crowd.outages, "disk is full")
        crowd.plays_on()
    assert process.sql("PRAGMA integrity_check") == [("ok",)]

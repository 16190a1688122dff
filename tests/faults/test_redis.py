"""Redis goes away. It holds nothing that matters, so play goes on."""

import signal

import pytest

from runtime.limits import Limit
from tests.faults.crowd import Crowd
from tests.faults.players import Duel
from tests.faults.readers import Reader
from tests.faults.sites import NEVER, Site

pytestmark = pytest.mark.long


def test_moves_commit_while_redis_is_down_and_it_carries_news_again_afterwards(tmp_path, postgresql, redis):
    with Site(tmp_path, postgresql=postgresql, redis=redis, heartbeat=NEVER, limits="on") as site:
        here, there = site.serve_both()
        quiet = Duel(here)
        watcher = Reader(there, quiet.watch_socket).until_connected()
        with Crowd(here, there) as crowd:
            crowd.plays_on()
            with redis.stopped():
                crowd.plays_on()
                missed = quiet.say()
                assert watcher.heard == []
            # With no heartbeat and no post on its own process, only Redis can have woken its room.
            watcher.until_it_has(missed)
            watcher.until_it_has(quiet.say())
            watcher.leave()
            crowd.until(lambda: redis.ask("KEYS", "*limit:*"), "rate limits to be shared again")

            redis.process.send_signal(signal.SIGSTOP)  # it takes connections, and answers none
            crowd.plays_on()
            redis.process.send_signal(signal.SIGCONT)
        assert crowd.outages == []
    assert "Redis answers again" in site.log
    assert "Traceback" not in site.log


def test_processes_on_postgresql_may_share_a_folder_and_say_what_they_lack_without_redis(tmp_path, postgresql):
    with Site(tmp_path, postgresql=postgresql) as site:
        for process in site.serve_both():
            process.process.terminate()
            assert "With no REDIS_URL, run only one process" in process.process.stdout.read()


def test_with_no_redis_from_the_start_heartbeats_carry_the_news_and_limits_hold(tmp_path, postgresql, redis):
    redis.stop()
    with Site(tmp_path, postgresql=postgresql, redis=redis, heartbeat=1, limits="on") as site:
        here, there = site.serve_both()
        duel = Duel(here)
        watcher = Reader(there, duel.watch_socket).until_connected()
        for player in duel.players:
            watcher.until_it_has(duel.post(player, duel.move_for(player)))
        watcher.leave()

        # Twice the limit, in case a new hour begins partway.
        replies = (player.send("/guests", {"name": "Guest"}) for _ in range(2 * Limit.GUESTS.most + 1))
        assert any(reply.status_code == 429 for reply in replies)
    assert "Redis does not answer" in site.log
    assert "Traceback" not in site.log

"""Two processes of one site, on PostgreSQL and Redis. They have no heartbeat, so all news must come by Redis."""

import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import requests

from rulesets.verify import verify
from runtime.limits import HOUR, Limit
from tests.faults.crowd import Crowd
from tests.faults.players import Browser, Duel, Player, prose
from tests.faults.readers import Reader
from tests.faults.sites import NEVER, Site
from tests.faults.waiting import PATIENCE, in_background, until
from tests.services import Redis


@pytest.fixture(scope="module")
def redis():
    with Redis() as redis:
        yield redis


def process_channels(redis):
    return redis.ask("PUBSUB CHANNELS", "riposte:0:specific.*")


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgresql, redis):
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, postgresql=postgresql, redis=redis, heartbeat=NEVER, limits="on") as site:
        site.serve_both()
        until(lambda: len(process_channels(redis)) == 2, "both processes to subscribe")
        yield site


@pytest.fixture(autouse=True)
def clean_slate(site, redis):
    redis.ask("FLUSHALL")
    log_before = site.log
    yield
    assert "Traceback" not in site.log.removeprefix(log_before)


@pytest.fixture(params=["daphne to uvicorn", "uvicorn to daphne"])
def here_and_there(request, site):
    return site.processes if request.param.startswith("daphne") else site.processes[::-1]


@pytest.fixture
def reader():
    """Makes connected readers."""
    readers = []

    def reader(*where):
        readers.append(Reader(*where))
        return readers[-1].until_connected()

    yield reader
    for each in readers:
        each.leave()


@contextmanager
def fights_locked_after(site, change, *arguments):
    """Makes the change, and takes the lock before any process can act on it. PostgreSQL serves its queue in order."""
    with site.locking("fights_fight"):
        changed = in_background(change, *arguments)
        site.until_waiting_for("fights_fight", 1)
        locked = in_background(site.locking, "fights_fight")
        site.until_waiting_for("fights_fight", 2)
    with locked.result(PATIENCE):
        yield
    changed.result(PATIENCE)


def test_a_post_on_one_reaches_a_reader_on_the_other(here_and_there, reader):
    here, there = here_and_there
    duel = Duel(here)
    watcher = reader(there, duel.watch_socket)
    for player in duel.players:
        watcher.until_it_has(duel.post(player, duel.move_for(player)))
    assert watcher.disconnections == 0


def test_sockets_share_their_processs_channel_and_its_place_in_their_fights_group(site, redis, reader):
    duel = Duel(site.processes[0])
    watchers = [reader(process, duel.watch_socket) for process in site.processes * 3]
    watchers[0].until_presence_is(watching=6)

    def members():
        return redis.ask("PUBSUB NUMSUB", f"riposte:0:__group__fight.{duel.id}")[0][1]

    assert (len(process_channels(redis)), members()) == (2, 2)
    for watcher in watchers:
        watcher.leave()
    until(lambda: members() == 0, "both processes to leave the group")


def test_players_who_post_to_both_at_once_make_one_thread(site):
    with Crowd(*site.processes) as crowd:
        crowd.plays_on(moves=6)


def test_watchers_are_counted_over_both(here_and_there, reader):
    here, there = here_and_there
    duel = Duel(here)
    watchers = [reader(process, duel.watch_socket) for process in (here, there, there)]
    for watcher in watchers:
        watcher.until_presence_is(watching=3)
    for left in (2, 1):
        watchers.pop().leave()
        watchers[0].until_presence_is(watching=left)


def test_a_player_sees_one_on_the_other_process_come_write_and_go(site, here_and_there, reader):
    here, there = here_and_there
    duel = Duel(here)
    ada, ben = (Browser(player, here).cookie for player in duel.players)
    seats = "SELECT player_id::text FROM fights_seat WHERE fight_id = %s ORDER BY number"
    (adas_id,), (bens_id,) = site.sql(seats, duel.id)

    adas_page, bens_page = reader(here, f"{duel.path}/socket", ada), reader(there, f"{duel.path}/socket", ben)
    for page in (adas_page, bens_page):
        page.until_presence_is(watching=0, players={adas_id: False, bens_id: False})
    bens_page.socket.send("writing")
    adas_page.until_presence_is(players={adas_id: False, bens_id: True})
    bens_page.leave()
    adas_page.until_presence_is(players={adas_id: False})


def test_a_rate_limit_is_for_the_whole_site(site, redis):
    player, hour = Player(*site.processes), None
    while hour != (hour := time.time() // HOUR):  # again, if a new hour began the count afresh partway
        redis.ask("FLUSHALL")
        statuses = [player.send("/guests", {"name": "Guest"}).status_code for _ in range(Limit.GUESTS.most + 2)]
    assert statuses == [201] * Limit.GUESTS.most + [429, 429]


def test_a_revoked_spectator_link_shuts_out_watchers_on_the_other(here_and_there, reader):
    here, there = here_and_there
    duel = Duel(here)
    watcher = reader(there, duel.watch_socket)
    Browser(duel.players[0], here).submit(f"{duel.path}/share/", revoke="1")
    watcher.until_shut_out()


def test_a_revoked_resume_link_ends_logins_and_tokens_on_the_other(here_and_there, reader):
    here, there = here_and_there
    duel = Duel(here)
    owner, opponent = duel.players
    old_page, opponents_page = (
        reader(there, f"{duel.path}/socket", Browser(player, there).cookie) for player in duel.players
    )
    Browser(owner, here).submit("/account/resume-link/")
    old_page.until_shut_out()
    assert owner.send(duel.path, via=there).status_code == 401
    opponents_page.until_it_has(duel.post(opponent, prose()))


def test_a_deadline_that_both_find_fires_once(site):
    duel = Duel(*site.processes, pace=15)
    notices = "SELECT text FROM notices_notice WHERE fight_id = %s AND kind = 'deadline' ORDER BY text"

    def until_followed():
        until(lambda: not site.sql("SELECT 1 FROM fights_change"), "the notices to follow")

    until_followed()  # or the followers would wait for the lock, and be taken for the sweeps
    for time_left, notices_by_then in (("4 minutes", 1), ("-1 minute", 3)):
        wind_on = "UPDATE fights_fight SET deadline = now() + %s::interval WHERE id = %s"
        with fights_locked_after(site, site.sql, wind_on, time_left, duel.id):
            site.until_waiting_for("fights_fight", 2)
        site.locking("fights_fight").close()  # which has waited for both to finish
        until_followed()
        assert len(site.sql(notices, duel.id)) == notices_by_then
    for_the_other, passed, reminder = (text for (text,) in site.sql(notices, duel.id))
    assert for_the_other.startswith("The deadline has passed")
    assert passed.startswith("Your deadline has passed")
    assert reminder.startswith("Your turn")


def test_a_sparring_partner_that_both_wake_answers_once(site):
    player = Player(*site.processes)
    player.new_character()
    path = urlsplit(Browser(player, site.processes[0]).submit("/spar-now/").url).path.rstrip("/")

    def my_move():
        until(lambda: player.move_in(path) and not site.sql("SELECT 1 FROM fights_nudge"), "the partner to finish")
        return player.move_in(path)

    while (move := my_move())["move"]["action"] == "resist":
        player.call(f"{path}/posts", move)
    with fights_locked_after(site, player.call, f"{path}/posts", move):
        site.until_waiting_for("fights_fight", 1)
        site.sql("UPDATE fights_nudge SET due_at = now()")  # as if the first had been so slow that its claim ran out
        site.until_waiting_for("fights_fight", 2)

    assert my_move()["seen"] == move["seen"] + 3  # the player's test, then the partner's resistance and its own action
    record = player.call(f"{path}/record")
    assert verify(record).refereed == len(record["posts"])
    assert not any(post["edited_at"] for post in record["posts"])


def test_members_only_holds_at_once_in_the_other_process(site, reader):
    here, there = site.processes
    duel = Duel(here)
    host = Browser(duel.players[0], here)
    its_player = "SELECT player_id FROM fights_seat WHERE fight_id = %s AND number = 0"
    site.sql(f"UPDATE accounts_player SET is_staff = true, is_superuser = true WHERE id = ({its_player})", duel.id)
    stranger, member = reader(there, duel.watch_socket), reader(there, duel.watch_socket, host.cookie)
    try:
        host.submit("/staff/access/", is_members_only="on")
        assert requests.get(f"{there.url}/api/v1/rulesets", timeout=PATIENCE).status_code == 401
        stranger.until_shut_out()
        member.until_it_has(duel.say())
    finally:
        site.sql("DELETE FROM accounts_house")

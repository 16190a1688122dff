"""A result advances its bracket once, whatever happens to the processes."""

import signal
import sys
from contextlib import suppress

import pytest

from tests.faults.players import NO_REPLY, Player
from tests.faults.sites import Site
from tests.faults.waiting import PATIENCE, in_background, until
from tests.server import Server

COUNTS = "SELECT (SELECT count(*) FROM fights_fight), (SELECT count(*) FROM tournaments_matchresult)"
CONCESSION = {"key": "k", "seen": 0, "move": {"action": "concede"}}


class Cup:
    def __init__(self, size, format, *servers):
        self.organiser, self.players = Player(*servers), {}
        made = self.organiser.call("/tournaments", {"title": "Cup", "ruleset": "d20", "format": format})
        self.path = f"/tournaments/{made['id']}"
        for player in (Player(*servers) for _ in range(size)):
            self.players[player.call(f"{self.path}/entries", {"character": player.new_character()})["id"]] = player
        self.organiser.call(f"{self.path}/start", {})

    def due(self):
        return [each for each in self.organiser.call(self.path)["matches"] if each["fight"] and not each["winner"]]

    def begin(self, match):
        """Returns who is to lose it, and the path at which they concede."""
        for entry in match["entries"]:
            self.players[entry].call(f"/fights/{match['fight']}/accept", {})
        return self.players[max(match["entries"])], f"/fights/{match['fight']}/posts"

    def play(self, match):
        loser, path = self.begin(match)
        loser.call(path, CONCESSION)


@pytest.mark.long
def test_a_kill_between_a_result_and_the_next_fight_loses_and_doubles_nothing(tmp_path):
    with Site(tmp_path) as site:
        process = site.serve("daphne")
        process.stop()
        sound, process.command = process.command, [sys.executable, "-m", "tests.faults.riposte_that_dies"]
        cup = Cup(3, "single", process.start())
        loser, path = cup.begin(*cup.due())
        with suppress(*NO_REPLY):
            loser.send(path, CONCESSION)
        assert process.process.wait(PATIENCE) == -signal.SIGKILL
        process.stop()
        assert process.sql("SELECT phase FROM fights_fight") == [("over",)]
        assert process.sql(COUNTS) == [(1, 1)]  # only the bye has its result

        process.command = sound
        process.start()
        until(lambda: process.sql(COUNTS) == [(2, 2)], "the final to be made, with nobody asking")
        process.stop()
        process.start()
        cup.play(*cup.due())
        assert cup.organiser.call(cup.path)["champion"] == min(cup.players)
        assert process.sql(COUNTS) == [(2, 3)]
        assert process.sql("SELECT count(*) FROM notices_notice WHERE text LIKE 'Final: %'") == [(2,)]
    assert "Traceback" not in site.log


@pytest.mark.long
def test_a_backup_brings_back_a_finished_tournament_and_a_season(tmp_path):
    (tmp_path / "old").mkdir(), (tmp_path / "new").mkdir()
    with Site(tmp_path / "old") as site:
        cup = Cup(2, "single", old := site.serve("daphne"))
        cup.play(*cup.due())
        assert cup.organiser.call(cup.path)["champion"]
    old.sql("INSERT INTO seasons_season VALUES (1, 'Winter', 'd20', 'd20', '2020-01-01', '2020-03-01', '[]')")
    old.run("backup", str(tmp_path / "site.zip"))
    new = Server(tmp_path / "new", old.command, DATABASE_URL="")
    new.prepare()
    new.run("restore", str(tmp_path / "site.zip"), "--replace")
    for table in ("seasons_season", *(f"tournaments_{each}" for each in ("tournament", "entry", "matchresult"))):
        assert new.sql(f"SELECT * FROM {table}") == old.sql(f"SELECT * FROM {table}") != []


@pytest.mark.long
def test_results_that_come_at_once_to_two_processes_each_count_once(tmp_path, postgresql, redis):
    with Site(tmp_path, postgresql=postgresql, redis=redis) as site:
        cup = Cup(8, "double", *site.serve_both())
        while due := cup.due():
            for playing in [in_background(cup.play, match) for match in due]:
                playing.result(PATIENCE)
        assert cup.organiser.call(cup.path)["champion"] == min(cup.players)
        assert site.sql(COUNTS) == [(14, 15)]
    assert "Traceback" not in site.log

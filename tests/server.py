"""A real `riposte serve` process."""

import atexit
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path

from rulesets.dice import FairDice

ROOT = Path(__file__).resolve().parents[1]
WITH_TOY = (sys.executable, "-m", "tests.browser.riposte_with_toy")


@cache
def prepared_data():
    """A data folder with a migrated database and collected static files, which take most of a first start."""
    folder = tempfile.mkdtemp(prefix="riposte-prepared-")
    atexit.register(shutil.rmtree, folder)
    site = Server(folder, DATABASE_URL="")
    site.run("shell", "--no-imports", "--command", "from config.upgrading import *; bring_up_to_date()")
    (site.data / "secret_key").unlink()  # each site makes its own
    return site.data


class Server:
    """Servers that are given one folder, or one `DATABASE_URL`, are processes of one site."""

    def __init__(self, folder, command=WITH_TOY, cwd=ROOT, **environment):
        self.folder, self.command, self.cwd = Path(folder), list(command), cwd
        self.data = self.folder / "data"
        self.environment = os.environ | {"RIPOSTE_DATA_DIR": str(self.data)} | environment
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        self.port = 0

    def prepare(self):
        if not self.data.exists():
            shutil.copytree(prepared_data(), self.data)

    def start(self, *arguments, **how):
        """`arguments` go to `serve`, and `how` to Popen."""
        self.prepare()
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *arguments],
                cwd=self.cwd,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                **how,
            )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert address, self.log
        self.url, self.port = address[0], int(address[1])
        return self

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def run(self, *arguments):
        """Another `riposte` command, on the same data."""
        command = [*self.command, *arguments]
        return subprocess.run(command, cwd=self.cwd, env=self.environment, check=True, text=True, capture_output=True)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.data / "riposte.sqlite3", timeout=20)) as database, database:
            return database.execute(statement, values).fetchall()

    def load_the_dice(self, fight, *wanted):
        """Swaps the fight's seed for one whose next dice are these (sides, face)."""
        [(used,)] = self.sql("SELECT dice_used FROM fights_fight WHERE id = ?", fight)
        salt = ",".join(
            s for (s,) in self.sql("SELECT salt FROM fights_seat WHERE fight_id = ? ORDER BY number", fight)
        )
        for seed in (number.to_bytes(32) for number in count()):
            dice = FairDice(seed, salt, used)
            if all(dice.roll(sides) == face for sides, face in wanted):
                return self.sql("UPDATE fights_fight SET seed = ? WHERE id = ?", seed.hex(), fight)
        return None

    @property
    def log(self):
        return (self.folder / "log").read_text()

"""A site as its host and its players meet it: through commands, and over HTTP."""

import json
import shutil
import sys
import time
from random import Random
from subprocess import CalledProcessError

import pytest
import requests

from examples.client import Bot
from tests.fixtures import FOLDER, Kept
from tests.server import Server, prepared_data

ENGINES = ("sqlite", pytest.param("postgresql", marks=pytest.mark.long))
FIRST, RELEASED, SECOND = (Kept(FOLDER / name) for name in ("first", "95b99c7", "second-release"))


class Site(Server):
    process, restarts = None, 0

    def __init__(self, folder, **environment):
        super().__init__(folder, (sys.executable, "manage.py"), **environment)

    def prepare(self):
        """Not the database: how that is made and upgraded is what these tests are about."""
        if not (self.data / "static").exists():
            shutil.copytree(prepared_data() / "static", self.data / "static")

    def holding(self, kept):
        kept.unpack(self.data)
        return self

    def wait_for_restart(self):
        self.restarts += 1
        wait_until(lambda: self.log.count("Starting, with") > self.restarts)
        self.url = next(line for line in self.process.stdout if "is at" in line).split()[3].rstrip("/")

    def refusal(self, *arguments):
        with pytest.raises(CalledProcessError) as failure:
            self.run(*arguments)
        assert "Traceback" not in failure.value.stderr
        return failure.value.stderr

    def python(self, code):
        return self.run("shell", "--no-imports", "--command", code).stdout

    def rows(self):
        """Everything, as Django's own serializer sees it, which shares no code with a backup."""
        rows = json.loads(self.run("dumpdata", "--all").stdout)
        return {(row["model"], row["pk"]): row["fields"] for row in rows}

    def get(self, path, **how):
        return requests.get(self.url + path, timeout=60, **how)

    def knows_the_login(self, kept):
        """Whether the browser is still logged in, which takes the site's secret key."""
        cookies = {"sessionid": kept.contents["session"]}
        return self.get("/fights/1/", cookies=cookies, allow_redirects=False).status_code == 200

    def say(self, text, fight=1):
        return Regular(self, "Ada").call(f"/fights/{fight}/posts", {"key": text, "text": text})

    def thread(self, fight=1):
        return [post["text"] for post in Regular(self, "Ada").call(f"/fights/{fight}/record")["posts"]]


class Regular(Bot):
    """A bot that has its token already."""

    def __init__(self, site, token):
        self.site, self.token, self.random = site.url, token, Random(0)


def wait_until(condition):
    give_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)

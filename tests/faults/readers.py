"""Readers, who follow a fight over its socket as a page does."""

import json
import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus
from websockets.sync.client import connect

from tests.faults.waiting import PATIENCE, in_background, until

SHUT_OUT = 4404


def open_socket(server, path, **how):
    address = f"ws://127.0.0.1:{server.port}{path}"
    return connect(address, open_timeout=PATIENCE, ping_interval=None, max_size=None, proxy=None, **how)


class Reader:
    """Comes back after any close but `SHUT_OUT`, and says how far it has got."""

    def __init__(self, server, path, cookie=""):
        self.server, self.path, self.headers = server, path, {"Cookie": cookie} if cookie else {}
        self.change = self.disconnections = 0
        self.heard = []  # (number, text), as they came
        self.presence = {}  # the latest beat
        self.is_connected = self.is_shut_out = self.is_leaving = False
        self.reading = in_background(self._keep_reading)

    def until(self, condition, what):
        def holds():
            if self.reading.done():
                self.reading.result()
            return condition()

        return until(holds, what)

    def until_connected(self):
        self.until(lambda: self.is_connected, "a reader to connect")
        return self

    def until_it_has(self, post):
        self.until(lambda: (post["number"], post["text"]) in self.heard, f"post {post['number']} to reach a reader")

    def until_presence_is(self, **expected):
        self.until(lambda: expected.items() <= self.presence.items(), f"a reader to be told of {expected}")

    def take(self, frame):
        if frame["type"] == "news":
            assert frame["after"] == self.change, "The server skipped a change, or sent one twice."
            self.heard += [(post["number"], post["text"]) for post in frame["posts"]]
            self.change = frame["change"]
        elif frame["type"] == "beat":
            self.presence = frame

    def until_shut_out(self):
        self.until(lambda: self.is_shut_out, "a reader to be shut out")

    def leave(self):
        self.is_leaving = True

    def _keep_reading(self):
        while not (self.is_leaving or self.is_shut_out):
            try:
                self._read_one_connection()
            except ConnectionClosed as closed:
                self.is_shut_out = bool(closed.rcvd and closed.rcvd.code == SHUT_OUT)
            except (OSError, InvalidMessage, InvalidStatus):
                pass
            self.disconnections += self.is_connected
            self.is_connected = False
            time.sleep(0.2)

    def connect(self, **how):
        return open_socket(self.server, f"{self.path}?after={self.change}", additional_headers=self.headers, **how)

    def _read_one_connection(self):
        with self.connect() as self.socket:
            while not self.is_leaving:
                with suppress(TimeoutError):
                    self.take(json.loads(self.socket.recv(timeout=0.2)))
                    self.is_connected = True

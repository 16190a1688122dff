"""The peer, boardgame.io. Its moves travel over the socket, and it stores nothing on disk."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

from tests.benchmarks.speed.sites import HERE
from tests.benchmarks.speed.sockets import Reader, open_all
from tests.benchmarks.speed.web import Browser
from tests.services import free_port


@contextmanager
def serving(folder):
    """It is installed in that folder, unless it is there already."""
    shutil.copytree(HERE / "peer", folder, dirs_exist_ok=True)
    install = ["npm", "install", "--silent", "--ignore-scripts", "--no-audit", "--prefer-offline"]
    subprocess.run(install, cwd=folder, check=True)
    with ExitStack() as stack:
        port = free_port()
        process = subprocess.Popen(["node", "server.js", str(port)], cwd=folder, stdout=subprocess.DEVNULL)
        stack.enter_context(process)
        stack.callback(process.terminate)
        wait_for(port)
        yield Peer(port, [process.pid])


def wait_for(port):
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError("boardgame.io did not start")


class Peer:
    def __init__(self, port, pids):
        self.port, self.pids, self.browser = port, pids, Browser([port], {"Content-Type": "application/json"})

    async def table(self):
        match = (await self._ask("create", numPlayers=2))["matchID"]
        joined = [await self._ask(f"{match}/join", playerID=str(seat), playerName="Ada") for seat in (0, 1)]
        self.browser.close()
        return PeerTable(self.port, match, [each["playerCredentials"] for each in joined])

    async def _ask(self, path, **body):
        return json.loads((await self.browser.ask("POST", f"/games/duel/{path}", json.dumps(body).encode())).text)


class PeerReader(Reader):
    """Speaks as much Socket.IO as it takes: a greeting, a namespace, events and pings."""

    def __init__(self, port, *sync):
        super().__init__(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket")
        self.sync = sync

    def emit(self, *event):
        self.say(f"42/duel,{json.dumps(event)}")

    def hear(self, text):
        if text.startswith("0"):
            self.say("40/duel,")
        elif text.startswith("40"):
            self.emit("sync", *self.sync)
        elif text.startswith('42/duel,["sync"'):
            self.is_ready.set()
        elif text == "2":
            self.say("3")


class PeerTable:
    def __init__(self, port, match, credentials):
        self.port, self.match, self.credentials = port, match, credentials
        self.readers, self.moves = [], 0

    async def open(self, sockets):
        self.readers = [PeerReader(self.port, self.match, str(seat), self.credentials[seat]) for seat in (0, 1)]
        await open_all(self.readers)
        await self.admit(sockets - 2)
        return self

    async def admit(self, spectators):
        self.readers += await open_all([PeerReader(self.port, self.match, None, None) for _ in range(spectators)])

    async def settled(self):
        """Its clients send nothing of their own after a move."""

    def close(self):
        for reader in self.readers:
            reader.close()

    async def move(self, text):
        seat = self.moves % 2
        move = {"type": "post", "args": [text], "playerID": str(seat), "credentials": self.credentials[seat]}
        self.readers[seat].emit("update", {"type": "MAKE_MOVE", "payload": move}, self.moves, self.match, str(seat))
        self.moves += 1

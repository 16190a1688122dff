"""Readers who never read, or who vanish, must cost the others nothing."""

import socket
import struct
from threading import Event

import pytest

from tests.faults.audit import audit
from tests.faults.crowd import Crowd
from tests.faults.players import Duel, prose
from tests.faults.readers import Reader, open_socket
from tests.faults.sites import SERVERS, Site
from tests.faults.waiting import PATIENCE, in_background

pytestmark = pytest.mark.long

LONG_POSTS = 30
LONG = "刀光剑影。" * 3_900  # three bytes a character
VANISHINGS = 100


class StalledReader(Reader):
    """Takes one frame, and no more until it is woken. Its connection is narrow, so that it soon fills."""

    def __init__(self, *where):
        self.woken, self.most_posts_in_a_frame = Event(), 0
        super().__init__(*where)

    def connect(self):
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_768)
        narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1_400)
        narrow.connect(("127.0.0.1", self.server.port))
        return super().connect(sock=narrow, max_queue=1, compression=None)

    def take(self, frame):
        if self.is_connected:
            self.woken.wait()
        self.most_posts_in_a_frame = max(self.most_posts_in_a_frame, len(frame.get("posts", [])))
        super().take(frame)


@pytest.fixture(scope="module", params=SERVERS)
def process(request, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), heartbeat=1) as site:
        yield site.serve(request.param)


@pytest.fixture(autouse=True)
def no_fault_is_logged(process):
    log_before = process.log
    yield
    assert "Traceback" not in process.log.removeprefix(log_before)


def test_a_reader_who_never_reads_holds_up_nobody_and_can_still_catch_up(process):
    duel = Duel(process)
    readers = stalled, attentive = [kind(process, duel.watch_socket) for kind in (StalledReader, Reader)]
    for reader in readers:
        reader.until_connected()
    while len(duel.acknowledged) < LONG_POSTS:
        for player in duel.players:
            if move := duel.move_for(player):
                attentive.until_it_has(duel.post(player, move | prose(LONG)))
    assert (stalled.heard, attentive.disconnections) == ([], 0)

    stalled.woken.set()
    record = duel.finish()
    for reader in readers:
        reader.until_it_has(record["posts"][-1])
        reader.leave()
    audit(record, duel.acknowledged, [reader.heard for reader in readers])
    # Each post went out alone, so a server that had queued frames for it would have sent them one by one.
    assert stalled.most_posts_in_a_frame >= LONG_POSTS / 3  # a frame is full at ten of these


def vanish(process, path):
    """Connects, and is gone without a goodbye, as a phone in a tunnel."""
    with open_socket(process, path) as connection:
        connection.recv(PATIENCE)
        connection.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        connection.close_socket()


def test_readers_who_vanish_amid_the_news_leave_the_others_undisturbed(process):
    with Crowd(process, pause=0.05) as crowd:
        duel = crowd.duels[0]

        def come_and_go():
            for _ in range(VANISHINGS // 10):
                vanish(process, duel.watch_socket)

        for comers in [in_background(come_and_go) for _ in range(10)]:
            comers.result(2 * PATIENCE)
        crowd.plays_on()
        [reader] = crowd.audience[duel]
        reader.presence = {}
        reader.until_presence_is(watching=1)
        assert reader.disconnections == 0

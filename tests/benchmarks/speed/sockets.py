"""WebSocket clients. They share the machine with the servers, so while the clock runs they do little."""

import asyncio
import time

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.benchmarks.speed.web import PATIENCE_SECONDS, Failed


class Watch:
    """Notes when the last of some readers has seen a marker."""

    def __init__(self, marker, readers):
        self.marker, self.readers, self.waiting = marker.encode(), readers, len(readers)
        self.all_seen = asyncio.get_running_loop().create_future()
        for reader in readers:
            reader.watch, reader.has_seen = self, False

    def tick(self):
        self.waiting -= 1
        if not self.waiting:
            self.all_seen.set_result(time.perf_counter())

    def end(self):
        for reader in self.readers:
            reader.watch = None
            reader.parse()


class Reader(asyncio.Protocol):
    """A WebSocket. Under a `Watch` it only searches its bytes, and leaves parsing them for later."""

    def __init__(self, address, headers=()):
        self.socket, self.headers = ClientProtocol(parse_uri(address), max_size=None), headers
        self.unparsed, self.message, self.watch, self.transport = b"", b"", None, None
        self.is_ready, self.is_closed = asyncio.Event(), False

    async def open(self):
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", self.socket.uri.port)
        await asyncio.wait_for(self.is_ready.wait(), PATIENCE_SECONDS)
        self.check_open()
        return self

    def check_open(self):
        if self.is_closed:
            raise Failed(f"A socket was closed: {self.socket.handshake_exc or self.socket.close_rcvd}")

    def close(self):
        self.is_closed = True
        self.is_ready.set()
        if self.transport:
            self.transport.close()

    def connection_made(self, transport):
        self.transport = transport
        request = self.socket.connect()
        request.headers.update(self.headers)
        self.socket.send_request(request)
        self.flush()

    def connection_lost(self, fault):
        self.close()

    def data_received(self, data):
        self.unparsed += data
        if not self.watch:
            self.parse()
        elif not self.has_seen and self.watch.marker in self.unparsed:
            self.has_seen = True
            self.watch.tick()

    def parse(self):
        self.socket.receive_data(self.unparsed)
        self.unparsed = b""
        for event in self.socket.events_received():
            if isinstance(event, Frame) and event.opcode in (Opcode.TEXT, Opcode.CONT):
                self.message += event.data
                if event.fin:
                    text, self.message = self.message.decode(), b""
                    self.hear(text)
        self.flush()
        if self.socket.handshake_exc or self.socket.close_rcvd:
            self.close()

    def hear(self, text):
        self.is_ready.set()

    def say(self, text):
        if not self.is_closed:
            self.socket.send_text(text.encode())
            self.flush()

    def flush(self):
        if (data := b"".join(self.socket.data_to_send())) and not self.is_closed:
            self.transport.write(data)


async def open_all(readers, at_once=50):
    for first in range(0, len(readers), at_once):
        await asyncio.gather(*(reader.open() for reader in readers[first : first + at_once]))
    return readers

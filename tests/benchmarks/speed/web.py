"""An HTTP client that does little, since it shares the machine with the servers."""

import asyncio
import gzip
from dataclasses import dataclass
from itertools import cycle
from urllib.parse import urlencode

PATIENCE_SECONDS = 60
CSRF = "c" * 32
FORM = {"Content-Type": "application/x-www-form-urlencoded"}
HTMX = {"HX-Request": "true"}


class Failed(Exception):
    """The server did not do what it was asked."""


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        return (gzip.decompress(self.body) if self.headers.get("content-encoding") == "gzip" else self.body).decode()


def cookies(session):
    return {"Cookie": f"sessionid={session}; csrftoken={CSRF}"}


class Browser:
    """Keeps its connections open, opens another when all are busy, and takes the ports in turn as a proxy would."""

    def __init__(self, ports, headers=None):
        self.ports, self.idle = cycle(ports), {port: [] for port in ports}
        self.headers = {"Accept-Encoding": "gzip"} | (headers or {})

    async def get(self, path, **how):
        return await self.ask("GET", path, **how)

    async def post(self, path, form, headers=None, **how):
        body = urlencode({**form, "csrfmiddlewaretoken": CSRF}, doseq=True).encode()
        return await self.ask("POST", path, body, FORM | (headers or {}), **how)

    async def ask(self, method, path, body=b"", headers=None, expect=(200,)):
        port = next(self.ports)
        headers = {"Host": f"127.0.0.1:{port}", "Content-Length": len(body), **self.headers, **(headers or {})}
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        async with asyncio.timeout(PATIENCE_SECONDS):
            reply = await self._exchange(port, "\r\n".join(lines).encode() + body)
        if reply.status not in expect:
            raise Failed(f"{method} {path} was answered with {reply.status}: {reply.text[:200]}")
        return reply

    async def _exchange(self, port, request):
        while True:
            is_reused = bool(self.idle[port])
            reader, writer = self.idle[port].pop() if is_reused else await asyncio.open_connection("127.0.0.1", port)
            reply = None
            try:
                if not writer.is_closing():
                    writer.write(request)
                reply = await read_reply(reader)
            except (asyncio.IncompleteReadError, ConnectionError):
                if not is_reused:  # a browser tries again if the server had closed an idle connection
                    raise
            finally:
                if reply is None:
                    writer.close()
            if reply:
                self.idle[port].append((reader, writer))
                return reply

    def close(self):
        for streams in self.idle.values():
            while streams:
                streams.pop()[1].close()


async def read_reply(reader):
    status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    chunks = [await reader.readexactly(int(headers.get("content-length", 0)))]
    while "transfer-encoding" in headers and (size := int(await reader.readline(), 16) + 2):
        chunks.append((await reader.readexactly(size))[:-2])
        if size == 2:
            break
    return Reply(int(status.split()[1]), headers, b"".join(chunks))

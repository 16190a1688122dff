"""Serving pages under ASGI, for a site whose views and middleware are all synchronous."""

import asyncio
import sys
from collections.abc import AsyncIterator, Hashable, Iterator
from functools import partial
from time import monotonic, thread_time
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from servestatic import ServeStaticASGI

from config import clients
from runtime.requests import is_for_the_api
from runtime.threads import FairThreads, QueueFull

MOST_WAITING = 100  # of one client's requests
PIECE_SECONDS = 0.02  # of work on a download, before it gives way
SWITCH_SECONDS = 0.0005  # a request gives way at every query, and by default would wait 5 ms each time to get back

# With the sockets' threads, these are fewer than a process's connections to PostgreSQL.
ORDINARY = FairThreads("request", threads=8, each=3, cost=thread_time, free_seconds=0.05)
SLOW = FairThreads("slow", threads=2, each=1, cost=monotonic)  # by the clock, since much of it is done by workers


class FairHandler(ASGIHandler):
    """Runs a whole request in one of a few lasting threads, when it is its client's turn.

    Django's own handler would start a thread and open a database connection for each request.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        sys.setswitchinterval(SWITCH_SECONDS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(scope, body)
            if request:
                response = await self._answer(request, receive)
            assert response
            await self.send_response(response, send)

    async def _answer(self, request: HttpRequest, receive: Any) -> HttpResponseBase:
        client, threads = clients.client_of(request), SLOW if clients.is_slow(request) else ORDINARY
        most_waiting = MOST_WAITING if settings.RATE_LIMITS else None
        try:
            response = await threads.run(client, partial(self._respond, request), most_waiting=most_waiting)
        except QueueFull:
            return _too_many(request)
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = _in_turns(iter(response), clients.client_of(request), receive)
        return response

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return self.get_response(request)
        finally:
            clients.remember(request)
            request.close()


async def _in_turns(chunks: Iterator[bytes], client: Hashable, receive: Any) -> AsyncIterator[bytes]:
    """A download, written a piece at a time for as long as someone is there to take it."""
    has_left = asyncio.ensure_future(receive())
    try:
        while not has_left.done() and (piece := await SLOW.run(client, partial(_next_piece, chunks))):
            yield b"".join(piece)
    finally:
        has_left.cancel()


def _next_piece(chunks: Iterator[bytes]) -> list[bytes]:
    piece, enough = [], monotonic() + PIECE_SECONDS
    for chunk in chunks:
        piece.append(chunk)
        if monotonic() > enough:
            break
    return piece


def _too_many(request: HttpRequest) -> HttpResponse:
    """Not a page, which would need one of the threads that this client has filled."""
    why = "Too many requests at once. Try again in a moment."
    content, kind = (f'{{"detail": "{why}"}}', "application/json") if is_for_the_api(request) else (why, "text/plain")
    return HttpResponse(content, kind, status=429, headers={"Retry-After": 5})


def pages_and_static_files() -> ServeStaticASGI:
    return ServeStaticASGI(
        FairHandler(),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        add_headers_function=_forbid_sniffing,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    )


def _forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"

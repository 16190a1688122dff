import asyncio
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server

from config.bodies import Message, Receive, Send, largest_body, too_large
from config.servers import BACKLOG, KEEP_ALIVE_SECONDS, LARGEST_FRAME, CannotListen, Ready, framed

DRAIN_POLL_SECONDS = 0.1
PIECE = 64 * 1024


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body that is too large. Daphne would store all of it before `BodyLimit` saw any."""

    is_refused = False

    def __init__(self, *args: Any) -> None:
        # Django parses forms. Twisted would too, in the loop, and with many copies of each upload.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self.largest = largest_body(self.getHeader(b"content-type") or b"")
        if length and length > self.largest:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if not self.is_refused:
            super().handleContentChunk(data)
            if self.content.tell() > self.largest:
                self.refuse()

    def requestReceived(self, *request_line: bytes) -> None:  # noqa: N802
        if self.is_refused:
            self.loseConnection()  # only now, since a browser reads no answer until it has sent everything
        else:
            super().requestReceived(*request_line)

    def refuse(self) -> None:
        self.is_refused = True
        self.requestHeaders.removeHeader(b"expect")  # or Twisted would go on to ask for the body
        headers = [(name, values[-1]) for name, values in self.requestHeaders.getAllRawHeaders()]
        response = too_large(self.channel._path.decode("latin-1"), headers, self.largest)
        response["Connection"] = "close"
        self.transport.write(f"HTTP/1.1 413 {response.reason_phrase}\r\n".encode() + response.serialize())


class BoundedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = BoundedRequest
        protocol.timeOut = KEEP_ALIVE_SECONDS
        return protocol


class PacedServer(Server):  # type: ignore[misc]
    """Makes a send wait while its connection is full, as uvicorn does. Daphne would buffer without limit."""

    def listen_success(self, port: Any) -> None:
        port.factory = BoundedFactory(self)  # daphne has no setting for it
        super().listen_success(port)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        """Twisted keeps a large body on disk. Daphne would read all of it into memory, for many requests at once."""
        if scope["type"] == "http" and not isinstance(protocol.content, BytesIO):
            scope["body_on_disk"], protocol.content = protocol.content, BytesIO()
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] != "websocket.send":
            await super().handle_reply(protocol, message)
            return
        while protocol.transport.producerPaused and protocol.transport.connected:
            await asyncio.sleep(DRAIN_POLL_SECONDS)
        if protocol.state == protocol.STATE_OPEN:
            # Not through `sendMessage`, which would hold our own frames to the limit that is meant for a page's.
            write_at_once(protocol.transport, framed(message["text"]))


def reading_bodies_on_disk(application: Any) -> Callable[[Any, Receive, Send], Awaitable[None]]:
    """Gives the application such a body in pieces. Daphne's own message, which is then empty, ends it."""

    async def wrapped(scope: Any, receive: Receive, send: Send) -> None:
        if not (body := scope.pop("body_on_disk", None)):
            await application(scope, receive, send)
            return

        async def receive_piece() -> Message:
            piece = body.read(PIECE)
            return {"type": "http.request", "body": piece, "more_body": True} if piece else await receive()

        with body:
            await application(scope, receive_piece, send)

    return wrapped


def write_at_once(connection: Any, frame: bytes) -> None:
    """Twisted would first ask the system whether there is room, which for a crowd takes longer than the writing."""
    has_a_queue = connection.dataBuffer or connection._tempDataLen
    written = 0 if has_a_queue or not connection.connected else connection.writeSomeData(frame)
    connection.write(frame[written:] if isinstance(written, int) else frame)  # it meets any error again, and hangs up


def serve(application: Any, host: str, port: int, ready: Ready) -> None:
    server: Server = PacedServer(
        reading_bodies_on_disk(application),
        endpoints=[f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host=host, port=port)],
        websocket_max_message_size=LARGEST_FRAME,
        ready_callable=lambda: ready(*server.listening_addresses[0]),
    )
    server.run()
    if server.abort_start:
        raise CannotListen

import socket
from contextlib import suppress
from typing import Any

from uvicorn import Config, Server
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets import State

from config.servers import BACKLOG, KEEP_ALIVE_SECONDS, LARGEST_FRAME, CannotListen, Ready, framed

CLOSING_SECONDS = 5


class SharedFrames(WebSocketsSansIOProtocol):
    """Encodes a room's news once, and not again for each reader."""

    async def send(self, message: Any) -> None:
        is_ready = self.conn.state is State.OPEN and self.writable.is_set() and not self.transport.is_closing()
        if is_ready and message["type"] == "websocket.send":
            self.transport.write(framed(message["text"]))
        else:
            await super().send(message)


class AnnouncedServer(Server):
    def __init__(self, config: Config, ready: Ready) -> None:
        super().__init__(config)
        self.ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await super().startup(sockets)
        except SystemExit:
            raise CannotListen from None
        self.ready(*self.servers[0].sockets[0].getsockname()[:2])


def serve(application: Any, host: str, port: int, ready: Ready) -> None:
    config = Config(
        application,
        host=host,
        port=port,
        backlog=BACKLOG,
        lifespan="off",
        log_config=None,
        access_log=False,  # paths hold secrets
        proxy_headers=False,  # RIPOSTE_PROXIES says how far to trust them
        timeout_graceful_shutdown=CLOSING_SECONDS,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        ws=SharedFrames,
        ws_max_size=LARGEST_FRAME,
        ws_per_message_deflate=False,  # it would compress each frame again for every reader
    )
    with suppress(KeyboardInterrupt):
        AnnouncedServer(config, ready).run()

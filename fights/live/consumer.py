"""What all our sockets have in common."""

from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer


class Consumer(AsyncWebsocketConsumer):
    scope: Any
    base_send: Any

    def clean_up(self) -> None:
        """Called however the socket ends, a fault included."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels would give each socket a channel and a second task, and pass each message through one shared thread.

        A whole process needs only one channel: see `runtime.broadcast`.
        """
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            self.clean_up()

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer


class NoSuchSocket(Consumer):
    async def connect(self) -> None:
        await self.close()

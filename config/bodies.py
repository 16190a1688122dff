"""Refuses a request whose body is too large. Django would take in all of it before any middleware could."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from characters import portraits
from config.refusals import refuse

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Headers = Iterable[tuple[bytes, bytes]]

MEGABYTE = 1024 * 1024
LARGEST_UPLOAD = portraits.LARGEST_FILE + MEGABYTE  # with the rest of its form


def largest_body(content_type: bytes) -> int:
    has_files = content_type.lower().startswith(b"multipart/form-data")
    return LARGEST_UPLOAD if has_files else int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def too_large(path: str, headers: Headers, largest: int) -> HttpResponse:
    request = HttpRequest()
    request.path = path
    for name, value in headers:
        request.META[f"HTTP_{name.upper().replace(b'-', b'_').decode('latin-1')}"] = value.decode("latin-1")
    why = f"That is over {largest / MEGABYTE:g} MB, which is too much to send at once."
    if largest == LARGEST_UPLOAD:
        why += f" A picture can be up to {portraits.LARGEST_FILE / MEGABYTE:g} MB."
    response = refuse(request, why, status=413)
    response["Content-Length"] = len(response.content)
    return response


class BodyLimit:
    """Wraps the ASGI application that serves pages. The server throws away whatever else the client sends."""

    def __init__(self, application: Callable[[Any, Receive, Send], Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        largest, size = largest_body(headers.get(b"content-type", b"")), 0

        async def answer_too_large() -> None:
            response = too_large(scope["path"], scope["headers"], largest)
            encoded = [(name.encode(), value.encode()) for name, value in response.items()]
            await send({"type": "http.response.start", "status": response.status_code, "headers": encoded})
            await send({"type": "http.response.body", "body": response.content})

        async def receive_within_limit() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size <= largest:
                return message
            await answer_too_large()
            return {"type": "http.disconnect"}

        if int(headers.get(b"content-length", 0)) > largest:
            await answer_too_large()
        else:
            await self.application(scope, receive_within_limit, send)

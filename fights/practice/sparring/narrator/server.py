"""One request for a chat completion, as OpenAI, Ollama and llama.cpp all take it."""

from http import HTTPStatus
from time import monotonic
from typing import NamedTuple

import msgspec
import requests
from django.conf import settings

from fights.practice.sparring.narrator.briefing import Messages

LARGEST_REPLY = 200_000  # bytes
TEMPERATURE = 0.8


class NoWords(Exception):
    """The message is for the host's log, so it quotes nothing that was sent or received."""


class Message(msgspec.Struct):
    content: str | None = None


class Choice(msgspec.Struct):
    message: Message
    finish_reason: str | None = None


class Completion(msgspec.Struct):
    choices: list[Choice]


class Reply(NamedTuple):
    text: str
    was_cut_off: bool


def complete(messages: Messages, most_tokens: int) -> Reply:
    request = {"model": settings.NARRATOR_MODEL, "messages": messages, "stream": False}
    try:
        body = _post(request | {"max_tokens": most_tokens, "temperature": TEMPERATURE})
        choice = msgspec.json.decode(body, type=Completion).choices[0]
    except requests.Timeout:
        raise NoWords("it took too long") from None
    except requests.RequestException:
        raise NoWords("the connection failed") from None
    except (msgspec.DecodeError, UnicodeError, IndexError):
        raise NoWords("its reply was not a chat completion") from None
    text = choice.message.content or ""
    if choice.finish_reason == "content_filter":
        raise NoWords("it refused")
    if settings.NARRATOR_KEY and settings.NARRATOR_KEY in text:
        raise NoWords("its reply held the key")
    return Reply(text, choice.finish_reason == "length")


def _post(request: dict[str, object]) -> bytes:
    key, seconds = settings.NARRATOR_KEY, settings.NARRATOR_SECONDS
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    body, deadline = b"", monotonic() + seconds
    with requests.post(
        settings.NARRATOR_URL, json=request, headers=headers, timeout=seconds, stream=True, allow_redirects=False
    ) as response:
        if response.status_code != HTTPStatus.OK:
            raise NoWords(f"it answered with status {response.status_code}")
        for piece in response.iter_content(1024):
            body += piece
            if monotonic() > deadline:  # `timeout` is for each read
                raise requests.Timeout
            if len(body) > LARGEST_REPLY:
                raise NoWords("its reply was too large")
    return body

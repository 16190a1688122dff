"""A Discord webhook, which may ping the one ID that its player gave."""

import re
from datetime import timedelta
from functools import partial
from http import HTTPStatus

from django.dispatch import Signal

from fights.community.notices.models import Channel, Destination, Notice
from fights.community.notices.transports import web
from fights.community.notices.transports.trouble import Gone
from fights.prose import escape_discord

WEBHOOK = r"/webhooks/[0-9]{1,20}/[A-Za-z0-9_-]{1,200}(?:\?thread_id=[0-9]{1,20})?"
AS_COPIED = re.compile(rf"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v[0-9]+)?({WEBHOOK})")
API = "https://discord.com/api/v10"  # with a version, because the oldest gives its waits in milliseconds
ADDRESS = re.compile(re.escape(API) + WEBHOOK)

told_to_rest = Signal()  # with a `wait`, which holds for every address that has this `start`


def address_from(copied: str) -> str | None:
    webhook = AS_COPIED.fullmatch(copied)
    return API + webhook[1] if webhook else None


def send(notice: Notice, webhook: Destination) -> None:
    # Even with every character escaped, a notice's limits keep this under Discord's 2,000.
    ping = f"<@{webhook.discord_id}> " if webhook.discord_id else ""
    heading, text = escape_discord(notice.heading), escape_discord(notice.text)
    say(webhook.address, f"{ping}**{heading}**\n{text}\n<{webhook.link_to(notice.path)}>", pinging=webhook.discord_id)


def say(address: str, content: str, *, pinging: str = "") -> None:
    """Posts one message, or raises one of the troubles. Whatever it holds, only the ID in `pinging` is mentioned."""
    message = {"content": content, "allowed_mentions": {"parse": [], "users": [pinging] if pinging else []}}
    # Without `wait`, Discord reports no error for a message that it did not save.
    reply = web.post(address, allowed=ADDRESS, params={"wait": "true"}, json=message)
    if reply.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        raise Gone

    # A club may give all its players one webhook.
    rest = partial(_rest, API if "X-RateLimit-Global" in reply.headers else address.partition("?")[0])
    refill = web.wait_in(reply.headers.get("X-RateLimit-Reset-After"))
    if refill and reply.headers.get("X-RateLimit-Remaining") == "0":
        rest(refill)
    web.raise_for_trouble(reply, throttled=reply.status_code == HTTPStatus.TOO_MANY_REQUESTS, rest=rest)


def _rest(start: str, wait: timedelta) -> None:
    web.rest(Destination.objects.filter(channel=Channel.DISCORD, address__startswith=start), wait)
    told_to_rest.send(Destination, start=start, wait=wait)

"""A Discord webhook, which may ping the one ID that its player gave."""

import re
from datetime import timedelta
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.dispatch import Signal
from django.urls import reverse

from accounts.models import SiteSettings
from fights.community.notices.models import Channel, Destination, Kind, Notice, Webhook
from fights.community.notices.transports import web
from fights.community.notices.transports.trouble import Gone, Refusal
from fights.prose import escape_discord

WEBHOOK = r"/webhooks/[0-9]{1,20}/[A-Za-z0-9_-]{1,200}"
THREAD = r"[0-9]{1,20}"
AS_COPIED = re.compile(
    rf"<?https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v[0-9]+)?({WEBHOOK})/?(?:\?([^\s>]*))?>?"
)
API = "https://discord.com/api/v10"  # with a version, because the oldest gives its waits in milliseconds
ADDRESS = re.compile(rf"{re.escape(API)}{WEBHOOK}(?:\?thread_id={THREAD})?")
CLIENT_VERSION = 1

# By the `code` in Discord's reply.
REFUSALS = {
    10003: "Discord does not know that channel or thread. Check the number after ?thread_id= in the webhook's URL.",
    20009: "Discord took a message for explicit content.",
    40333: "Discord's firewall is blocking this site's server.",
    50083: "That Discord thread is archived.",
    160005: "That Discord thread is locked.",
    200000: "The Discord server's AutoMod blocked a message.",
    220001: "That channel is a forum, so the webhook's URL must end with ?thread_id= and a thread's number.",
    240000: "Discord took a link in a message for a harmful one.",
}

told_to_rest = Signal()  # with a `wait`, which holds for every address that has this `start`


def address_from(copied: str) -> str | None:
    """Of the query, only the thread is kept."""
    if not (webhook := AS_COPIED.fullmatch(copied)):
        return None
    match parse_qs((webhook[2] or "").replace("?", "&"), keep_blank_values=True).get("thread_id"):
        case None:
            return API + webhook[1]
        case [thread] if re.fullmatch(THREAD, thread):
            return f"{API}{webhook[1]}?thread_id={thread}"
    return None


def send(notice: Notice, webhook: Destination) -> None:
    # Even with every character escaped, a notice's limits keep this under Discord's 2,000.
    ping = f"<@{webhook.discord_id}> " if webhook.discord_id else ""
    heading, text, path = notice.heading, notice.text, notice.path
    if (site := SiteSettings.current()).is_members_only and notice.kind != Kind.TEST:  # strangers may read the channel
        heading, text, path = site.title, "You have a new notice.", reverse("notices")
    content = f"{ping}**{escape_discord(heading)}**\n{escape_discord(text)}\n<{webhook.link_to(path)}>"
    say(webhook.address, content, pinging=webhook.discord_id)


def say(address: str, content: str = "", *, pinging: str = "", embed: dict[str, Any] | None = None) -> None:
    """Posts one message, or raises one of the troubles. Whatever it holds, only the ID in `pinging` is mentioned."""
    message: dict[str, Any] = {"embeds": [embed]} if embed else {"content": content}
    message["allowed_mentions"] = {"parse": [], "users": [pinging] if pinging else []}
    headers = {"User-Agent": f"DiscordBot ({settings.PUBLIC_URL or settings.LOCAL_URL}, {CLIENT_VERSION}) Riposte"}
    # Without `wait`, Discord reports no error for a message that it did not save.
    reply = web.post(address, allowed=ADDRESS, params={"wait": "true"}, json=message, headers=headers)
    if isinstance(code := reply.error.get("code"), int) and code in REFUSALS:
        raise Refusal(REFUSALS[code])
    if reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        raise Gone("Discord says that the webhook no longer exists.")

    # A club may give all its players one webhook.
    rest = partial(_rest, API if "X-RateLimit-Global" in reply.headers else address.partition("?")[0])
    refill = web.wait_in(reply.headers.get("X-RateLimit-Reset-After"))
    if refill and reply.headers.get("X-RateLimit-Remaining") == "0":
        rest(refill)
    web.raise_for_trouble(reply, "Discord", throttled=reply.status == HTTPStatus.TOO_MANY_REQUESTS, rest=rest)


def _rest(start: str, wait: timedelta) -> None:
    web.rest(Destination.objects.filter(channel=Channel.DISCORD, address__startswith=start), wait)
    web.rest(Webhook.objects.filter(address__startswith=start), wait)
    told_to_rest.send(Destination, start=start, wait=wait)

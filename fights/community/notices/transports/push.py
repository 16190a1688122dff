"""Web Push: an encrypted message, left with the push service of the player's browser."""

import json
import re
from functools import partial
from http import HTTPStatus
from typing import Any

from django.db import transaction
from pywebpush import WebPusher

from accounts.logins import logged_in
from accounts.models import Player
from fights.community.notices.models import Channel, Destination, Notice
from fights.community.notices.transports import vapid, web
from fights.community.notices.transports.trouble import Gone

SERVICES = (
    r"fcm\.googleapis\.com",  # Chrome, and most browsers made from it
    r"jmt17\.google\.com",  # Chromium's own builds
    r"updates\.push\.services\.mozilla\.com",
    r"[a-z0-9-]+\.push\.apple\.com",
    r"[a-z0-9-]+\.notify\.windows\.com",
)
ADDRESS = re.compile(rf"https://({'|'.join(SERVICES)})/[!-~]{{1,2000}}")
KEEP_SECONDS = 3 * 24 * 60 * 60  # for a phone that is switched off
MOST_BROWSERS = 10


def send(notice: Notice, browser: Destination) -> None:
    if logged_in([browser.session_key]).get(browser.session_key) != browser.player_id:
        raise Gone
    # A notice's limits keep this under the 4,096 bytes that every service takes.
    message = {"title": notice.heading, "body": notice.text, "path": notice.path, "tag": f"fight-{notice.fight_id}"}
    headers = {
        "Authorization": vapid.authorization(browser.address),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEEP_SECONDS),
        "Urgency": "high",
    }
    body = encrypted(json.dumps(message, ensure_ascii=False), browser.push_keys)
    reply = web.post(browser.address, allowed=ADDRESS, data=body, headers=headers)
    if reply.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise Gone
    throttled = reply.status_code in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)  # Windows says 406
    web.raise_for_trouble(reply, throttled=throttled, rest=partial(web.rest, Destination.objects.filter(pk=browser.pk)))


def encrypted(text: str, keys: dict[str, str]) -> bytes:
    # pywebpush could send it too, but it would follow redirects.
    return bytes(WebPusher({"endpoint": "", "keys": keys}).encode(text.encode())["body"])


@transaction.atomic
def subscribe(*, player: Player, session_key: str, address: str, keys: dict[str, str]) -> None:
    browsers = Destination.objects.filter(channel=Channel.PUSH)
    browsers.filter(session_key=session_key).delete()
    browsers.filter(address=address).delete()  # with whatever was on its way to the browser's last player
    browsers.create(player=player, channel=Channel.PUSH, session_key=session_key, address=address, push_keys=keys)
    for oldest in browsers.filter(player=player).order_by("-pk")[MOST_BROWSERS:]:
        oldest.delete()


def follow_session(player_id: int, old_key: str, new_key: str | None, **signal: Any) -> None:
    subscription = Destination.objects.filter(player=player_id, channel=Channel.PUSH, session_key=old_key)
    if new_key:
        subscription.update(session_key=new_key)
    else:
        subscription.delete()

"""Web Push: an encrypted message, left with the push service of the player's browser."""

import json
import re
from functools import partial
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.db.models import Q
from pywebpush import WebPusher

from accounts.logins import logged_in
from accounts.models import Player
from fights.community.notices.models import Channel, Destination, Notice
from fights.community.notices.transports import vapid, web
from fights.community.notices.transports.trouble import Gone, Refusal, Unwanted

APPLE = r"[a-z0-9-]+\.push\.apple\.com"
SERVICES = (
    r"fcm\.googleapis\.com",  # Chrome, and most browsers made from it
    r"jmt17\.google\.com",  # Chromium's own builds
    r"updates\.push\.services\.mozilla\.com",
    APPLE,
    r"[a-z0-9-]+\.notify\.windows\.com",
)
ADDRESS = re.compile(rf"https://({'|'.join(SERVICES)})/[!-~]{{1,2000}}")
KEEP_SECONDS = 3 * 24 * 60 * 60  # for a phone that is switched off
MOST_BROWSERS = 10


def obstacle(address: str) -> str:
    """Why this browser's push service is sure to refuse this site. Empty if it is not."""
    if re.match(f"https://{APPLE}/", address) and not vapid.public_contact():
        return (
            "Apple passes on notices only from a site with a public address. "
            "Its host can give it one in RIPOSTE_URL, or give an email address in EMAIL_FROM."
        )
    return ""


def send(notice: Notice, browser: Destination) -> None:
    if logged_in([browser.session_key]).get(browser.session_key) != browser.player_id:
        Destination.objects.filter(pk=browser.pk, session_key=browser.session_key).delete()
        raise Unwanted
    if why := obstacle(browser.address):
        raise Refusal(why)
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
    if reply.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        raise Gone("The browser's subscription has lapsed. Opening Riposte there renews it.")
    throttled = reply.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)  # Windows says 406
    rest = partial(web.rest, Destination.objects.filter(pk=browser.pk))
    web.raise_for_trouble(reply, "The browser's push service", throttled=throttled, rest=rest)


def encrypted(text: str, keys: dict[str, str]) -> bytes:
    # pywebpush could send it too, but it would follow redirects.
    return bytes(WebPusher({"endpoint": "", "keys": keys}).encode(text.encode())["body"])


@transaction.atomic
def subscribe(*, player: Player, session_key: str, address: str, keys: dict[str, str]) -> None:
    """A subscription that replaces this login's last one takes over the notices that were waiting for that."""
    browsers = Destination.objects.filter(channel=Channel.PUSH)
    here = Q(player=player, session_key=session_key)
    browsers.filter(~here, address=address).delete()  # with whatever was on its way to the browser's last player
    subscription = {"address": address, "push_keys": keys}
    browsers.update_or_create(subscription, player=player, session_key=session_key, channel=Channel.PUSH)
    browsers.filter(here).resume()
    for oldest in browsers.filter(player=player).order_by("-pk")[MOST_BROWSERS:]:
        oldest.delete()


def follow_session(player_id: int, old_key: str, new_key: str | None, **signal: Any) -> None:
    subscription = Destination.objects.filter(player=player_id, channel=Channel.PUSH, session_key=old_key)
    if new_key:
        subscription.update(session_key=new_key)
    else:
        subscription.delete()

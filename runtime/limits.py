"""How often anyone may do anything. The counts are in Django's cache, so a shared cache makes them site-wide."""

import math
from enum import Enum
from ipaddress import IPv6Address, IPv6Network, ip_address
from time import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

MINUTE, HOUR = 60, 60 * 60


class Limit(Enum):
    """What is counted, how many are allowed, and in how many seconds."""

    # For each address, which a whole club may share.
    LOGINS = ("attempts to log in", 60, MINUTE)
    GUESTS = ("new guests", 100, HOUR)
    STRANGERS_REQUESTS = ("requests", 1800, MINUTE)
    STRANGERS_SOCKETS = ("connections", 600, MINUTE)
    # For each player.
    POSTS = ("posts", 60, MINUTE)
    REACTIONS = ("reactions", 60, MINUTE)
    CHAT = ("lines of chat", 20, MINUTE)
    RULEBOOKS = ("rulebooks", 120, HOUR)
    PICTURES = ("pictures", 200, HOUR)  # or for each address, from strangers
    TEST_NOTICES = ("test notices", 10, 10 * MINUTE)
    REQUESTS = ("requests", 900, MINUTE)
    SOCKETS = ("connections", 120, MINUTE)
    REPORTS = ("reports", 10, HOUR)  # or for each address, from spectators who are not logged in
    # For each socket.
    FRAMES = ("messages", 300, MINUTE)

    def __init__(self, what: str, most: int, seconds: int) -> None:
        self.what, self.most, self.seconds = what, most, seconds

    def spend(self, who: object) -> None:
        """Counts one more for `who`, and raises `TooFast` if that is too many."""
        if not settings.RATE_LIMITS:
            return
        window, elapsed = divmod(time(), self.seconds)
        key = f"limit:{self.name}:{who}:{window:.0f}"
        cache.add(key, 0, self.seconds)
        try:
            spent = cache.incr(key)
        except ValueError:  # the cache has just lost it
            return
        if spent > self.most:
            raise TooFast(self.what, math.ceil(self.seconds - elapsed))


class OwnCount:
    """For something that lives in one process, such as a socket. It needs no cache, so an event loop can use it."""

    __slots__ = ("spent", "window")

    def __init__(self) -> None:
        self.window, self.spent = 0.0, 0

    def is_within(self, limit: Limit) -> bool:
        """Counts one more."""
        window = time() // limit.seconds
        self.window, self.spent = window, self.spent + 1 if window == self.window else 1
        return self.spent <= limit.most or not settings.RATE_LIMITS


class TooFast(Exception):
    """The message is for the player."""

    def __init__(self, what: str, seconds: int) -> None:
        count, unit = (seconds, "second") if seconds <= MINUTE else (math.ceil(seconds / MINUTE), "minute")
        super().__init__(f"Too many {what} in a short time. Try again in {count} {unit}{'s' * (count != 1)}.")
        self.seconds = seconds


def address_of(request: HttpRequest) -> str:
    return client_address(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))


def client_address(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy adds one address on the right. Whatever is left of those, the client made up."""
    hops = [*filter(None, map(str.strip, forwarded_for.split(","))), peer]
    claimed = hops[-1 - settings.PROXIES] if len(hops) > settings.PROXIES else peer
    return _household(claimed) or _household(peer) or "0.0.0.0"


def _household(text: str) -> str | None:
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text.removeprefix("[").rpartition("]" if "]" in text else ":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address):  # one subscriber has a whole /64
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False).network_address)
    return str(address)

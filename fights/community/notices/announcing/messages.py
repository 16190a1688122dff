"""A message within Discord's limits, in which whatever players typed stays text."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from accounts.models import SiteSettings
from fights.community.notices.models import Webhook
from fights.prose import escape_discord

# Discord takes 256 and 4,096, and 6,000 for a whole embed.
LONGEST_TITLE = 256
LONGEST_LINE = 1000
LONGEST_LINES = 2500  # which leaves room for a spoiler and a link


class Message(NamedTuple):
    """A mention in an embed pings nobody, so a ping is plain content."""

    content: str = ""
    pinging: str = ""
    embed: dict[str, Any] | None = None


class News(NamedTuple):
    """All of it is plain text."""

    title: str
    path: str
    lines: Sequence[str] = ()
    spoiler: str = ""


def embed(webhook: Webhook, news: News, *, for_strangers: News) -> Message:
    """`for_strangers` names nothing, and has no secret in its path."""
    site, news = SiteSettings.current(), news if webhook.may_name_things() else for_strangers
    link, lines = webhook.link_to(news.path), _as_many_as_fit(news.lines)
    if news.spoiler:
        lines.append(f"||{_escaped(news.spoiler, LONGEST_LINE)}||")
    card = {"title": _escaped(news.title, LONGEST_TITLE), "color": int(site.accent, 16), "footer": {"text": site.title}}
    if "." in (urlsplit(link).hostname or ""):
        card["url"] = link
    else:  # Discord refuses the whole message for a `url` such as http://localhost/
        lines.append(f"<{link}>")
    return Message(embed=card | ({"description": "\n".join(lines)} if lines else {}))


def _as_many_as_fit(lines: Sequence[str]) -> list[str]:
    kept: list[str] = []
    for line in (_escaped(each, LONGEST_LINE) for each in lines if each):
        if _length("\n".join([*kept, line])) > LONGEST_LINES:
            return [*kept, "…"]
        kept.append(line)
    return kept


def _escaped(text: str, longest: int) -> str:
    """It is cut first, so that no escape is cut in two."""
    text = " ".join(text.split())
    while (excess := _length(escaped := escape_discord(text)) - longest) > 0:
        text = f"{text[: -2 - excess // 4]}…"
    return escaped


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # the larger of the two ways to count

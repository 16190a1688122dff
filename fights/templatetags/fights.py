from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from pathlib import PurePath

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from fights.core.exchange import Exchange, exchange
from fights.core.reading import first_unread
from fights.models import Fight, Post, Seat
from fights.prose import LATEST_MARKS, to_html, to_plain
from rulesets.status import Meter, Standing, Status
from rulesets.words import figure, who

LONGEST_GIST = 200

register = template.Library()
register.filter("plain", to_plain)
register.filter(first_unread)


@register.filter
@lru_cache(maxsize=512)
def prose(text: str, marks: int = LATEST_MARKS) -> SafeString:
    return mark_safe(to_html(text, marks=marks))


@register.filter
@lru_cache(maxsize=32)
def gist(text: str) -> str:
    """How some prose begins, for a link's preview."""
    return Truncator(" ".join(to_plain(text).split())).chars(LONGEST_GIST)


@register.filter
def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


@register.filter
def with_status(fight: Fight, standing: Standing | None) -> list[tuple[Seat, Status | None]]:
    return [(seat, standing.fighters[seat.number] if standing else None) for seat in fight.cast]


@register.filter
def status_block(fight: Fight, post: Post) -> list[tuple[Seat, Status]]:
    """Each fighter's status after a post, less what is as on their sheet, or has just been said in its events."""
    said = " ".join(event.text for event in post.events if event.kind == "meter")
    rows = []
    for seat, status in zip(fight.cast, post.standing.fighters if post.standing else [], strict=False):
        is_said = status.meters and f"{who(seat.number)}: {figure(status.meters[0].value)}/" in said
        meters = [meter for meter in status.meters if not (is_said and meter.label in said)]
        stats = [stat for stat in status.stats if stat.value != stat.base]
        if meters or stats or status.tags or status.companions:
            rows.append((seat, replace(status, meters=meters, stats=stats)))
    return rows


@register.filter
def line(post: Post) -> Exchange:
    if post.move is None:
        return exchange(post.events)
    return exchange(post.events, post.standing_before or post.fight.opening_standing, post.standing)


@register.filter
def opening_line(fight: Fight) -> Exchange:
    return replace(exchange(fight.opening_events), stage=[])


@register.filter
def colour_of(fight: Fight, seat: int | None) -> str:
    return "" if seat is None else fight.cast[seat].colour


@register.filter
def place_in_the_story(number: int) -> str:
    return f"After post {number}" if number else "At the start"


@register.filter
def by_side(rows: list[tuple[Seat, Status | None]]) -> list[tuple[Seat, Status | None]]:
    return sorted(rows, key=lambda row: row[0].side)


@register.filter
def reading(meter: Meter) -> SafeString:
    ceiling = "" if meter.maximum is None else f"/{figure(meter.maximum)}"
    return format_html('{} <b>{}</b><span class="long">{}</span>', meter.label, figure(meter.value), ceiling)


@register.filter
def percent(meter: Meter) -> str:
    """How full to draw a meter that has a ceiling."""
    return f"{100 * max(0, meter.value) // (meter.maximum or 1):.0f}%"


@register.simple_tag(takes_context=True)
def part(context: template.Context, name: str, differs: bool) -> SafeString:
    """Includes a template if it differs from what the page has. Otherwise it tells the page to keep its own."""
    element = f"part-{PurePath(name).stem}"
    if not differs:
        return format_html('<div id="{}" data-unchanged></div>', element)
    assert context.template
    return format_html(
        '<div id="{}" class="part">{}</div>', element, context.template.engine.get_template(name).render(context)
    )

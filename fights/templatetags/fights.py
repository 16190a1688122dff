from functools import lru_cache
from pathlib import PurePath

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from fights.core.reading import first_unread
from fights.models import Fight, Seat
from fights.prose import LATEST_MARKS, to_html, to_plain
from rulesets.status import Meter, Standing, Status

register = template.Library()
register.filter("plain", to_plain)
register.filter(first_unread)


@register.filter
@lru_cache(maxsize=512)
def prose(text: str, marks: int = LATEST_MARKS) -> SafeString:
    return mark_safe(to_html(text, marks=marks))


@register.filter
def with_status(fight: Fight, standing: Standing | None) -> list[tuple[Seat, Status | None]]:
    return [(seat, standing.fighters[seat.number] if standing else None) for seat in fight.cast]


@register.filter
def percent(meter: Meter) -> int:
    """How full to draw a meter. One with no ceiling nears full as it grows, and never gets there."""
    value = max(0, meter.value)
    return int(100 * value // ((value + 15 if meter.maximum is None else meter.maximum) or 1))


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

"""A fighter's face, and their name where there is little room for it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from uuid import UUID

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from characters.emblems import emblem_for, initial
from characters.models import Likeness, picture_url
from rulesets.words import SEAT_MARK

register = template.Library()
register.filter("picture_url", picture_url)

TITLES = (
    "the|an?|old|young|big|little|mr|mrs|ms|miss|dr|doctor|professor|sir|dame|lord|lady|master|king|queen|prince|"
    "princess|brother|sister|father|mother|saint|st|captain|sergeant|general|commander|agent"
)
NAME_PARTS = re.compile(rf"((?:(?:{TITLES})\.? )*)(\S+)(.*?)((?: \(\w+\))*)", re.IGNORECASE | re.DOTALL)


@register.filter
def portrait(fighter: Likeness) -> SafeString:
    return face(fighter.portrait_id) if fighter.portrait_id else _drawn_face(fighter.name)


@register.filter
def face(picture_id: UUID | str) -> SafeString:
    return format_html('<img class="portrait" src="{}" alt="" width="56" height="56">', picture_url(picture_id))


@lru_cache(maxsize=1024)
def _drawn_face(name: str) -> SafeString:
    if path := emblem_for(name):
        return format_html('<svg class="portrait" viewBox="2 2 28 28" aria-hidden="true"><path d="{}"/></svg>', path)
    return format_html('<span class="portrait" aria-hidden="true">{}</span>', initial(name))


@register.filter
def briefly_named(text: object, names: Sequence[str]) -> SafeString:
    """Like `named`, with all but one word of each name marked as `long`, for a narrow screen to leave out."""
    marked = _marked(tuple(names))
    return mark_safe(SEAT_MARK.sub(lambda mark: marked.get(int(mark[1]), mark[0]), escape(text)))


@register.filter
def brief_name(names: Sequence[str], seat: int) -> SafeString:
    return _marked(tuple(names))[seat]


@lru_cache(maxsize=1024)
def _marked(names: tuple[str, ...]) -> dict[int, SafeString]:
    split = [parts.groups() if (parts := NAME_PARTS.fullmatch(name)) else ("", name, "", "") for name in names]
    short = [word + remark for _, word, _, remark in split]
    return {
        seat: format_html("<bdi>{}{}{}{}</bdi>", _long(title), word, _long(rest), remark)
        if short.count(short[seat]) == 1
        else format_html("<bdi>{}</bdi>", names[seat])
        for seat, (title, word, rest, remark) in enumerate(split)
    }


def _long(words: str) -> SafeString:
    return format_html_join("", '<span class="long">{}</span>', [(words,)] if words else [])

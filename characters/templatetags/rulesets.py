"""Draws what rulesets say and ask, without knowing which one is speaking."""

from collections.abc import Sequence
from html import escape
from typing import Any

import regex
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from rulesets import words
from rulesets.forms import Form
from rulesets.forms.fields import Allocation, Choice, Field, Fold, Option, PerSeat, walk
from rulesets.forms.posted import PostedAnswers
from rulesets.forms.summary import Line
from rulesets.guide import HOUSE_RULING

register = template.Library()
register.filter(words.figure)
register.filter("plainly_named", lambda text, names: words.named(str(text), names))

MOST_CHIPS = 12


@register.filter
def named(text: object, names: Sequence[str]) -> SafeString:
    """Each name is isolated, so that one written right to left cannot turn the sums around it."""
    return mark_safe(words.SEAT_MARK.sub(lambda mark: _name(names, int(mark[1])), escape(str(text))))


@register.filter
def with_rulings(text: str) -> SafeString:
    badge = '<abbr class="ruling" title="A house ruling: ours, not the author\'s">H</abbr>'
    return mark_safe(escape(text).replace(HOUSE_RULING, badge))


@register.simple_tag(takes_context=True)
def ask(context: template.Context, field: Field) -> SafeString:
    """One field, as inputs that `PostedAnswers` reads back. The context gives `prefix`, `names` and `submitted`."""
    name = f"{context['prefix']}.{field.path or field.label}"
    assert context.template
    page = context.template.engine.get_template(f"fields/{_widget(field)}.html")
    error = field.error if context.get("submitted") or not field.unanswered else ""
    element = regex.sub(r"\W+", "-", name)
    has_help = field.help or getattr(field, "unavailable", "")
    described_by = " ".join(f"{element}-{part}" for part, shown in (("help", has_help), ("error", error)) if shown)
    with context.push(field=field, name=name, id=element, error=error, described_by=described_by):
        return page.render(context)


@register.simple_tag(takes_context=True)
def chips(context: template.Context, field: Choice) -> SafeString:
    """A choice's options. As a template, they were the largest part of a turn's work."""
    element, name, names = escape(context["id"]), escape(context["name"]), context.get("names") or ()
    drawn = []
    for number, option in enumerate(field.options, 1):
        state = "checked" if option.value == field.value else "disabled" if option.unavailable else ""
        radio = (
            f'<input type="radio" id="{element}-{number}" name="{name}" value="{escape(str(option.value))}" {state}>'
        )
        figure = f' <span class="figure">{escape(str(option.figure))}</span>' if option.figure else ""
        why_not = f" <small>{named(option.unavailable, names)}</small>" if option.unavailable else ""
        drawn.append(f'<label class="chip">{radio} <span>{named(option.label, names)}</span>{figure}{why_not}</label>')
    return mark_safe("\n".join(drawn))


@register.inclusion_tag("fields/set_aside.html")
def set_aside(form: Form) -> dict[str, Any]:
    """Goes inside the part of a live form that is drawn again, so that an answer comes back with its field."""
    answers = form.answers
    return {"inputs": answers.set_aside(form.fields) if isinstance(answers, PostedAnswers) else []}


@register.filter
def is_set(fold: Fold) -> bool:
    """Whether a fold holds an answer or an error, and so must be open."""
    return any(field.error or _departs_from_the_usual(field) for field in walk(fold.fields))


@register.filter
def with_help(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if line.help]


@register.filter
def chosen(field: Choice) -> Option | None:
    return field.option(field.value)


@register.filter
def slots(field: Any, spare: int) -> list[Any]:
    """A list's values, and then blanks to put more in."""
    values = field.value if isinstance(field.value, list) else []
    return [*values, *[""] * spare][: max(field.most, len(values))]


@register.filter
def per_seat(field: PerSeat) -> list[tuple[str, Any]]:
    """Each seat's own number, where that is not the one for all."""
    values = field.value if isinstance(field.value, list) else [field.value] * field.seats
    return [(words.who(seat), "" if value == for_all_seats(field) else value) for seat, value in enumerate(values)]


@register.filter
def for_all_seats(field: PerSeat) -> Any:
    return field.shared if isinstance(field.value, list) else field.value


@register.filter
def is_on(group: Field) -> bool:
    return group.value is not None


@register.filter
def points_left(field: Allocation) -> str:
    if field.left < 0:
        return f"{words.counted(-field.left, field.unit)} over"
    return f"{words.counted(field.left, field.unit)} left"


def _departs_from_the_usual(field: Field) -> bool:
    return bool(field.value != field.default and field.value != field.initial)


def _name(names: Sequence[str], seat: int) -> str:
    return format_html("<bdi>{}</bdi>", names[seat] if seat < len(names) else f"Fighter {seat + 1}")


def _widget(field: Field) -> str:
    if field.kind != "choice":
        return field.kind
    assert isinstance(field, Choice)
    if len(field.options) == 1 and field.available and (field.required or field.default is not None):
        return "settled"
    return "select" if len(field.options) > MOST_CHIPS else "choice"

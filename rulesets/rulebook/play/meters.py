"""Meters: their bounds, and changes to them."""

from fractions import Fraction
from math import floor
from typing import Any

from rulesets.formulas.numbers import Exact, Plain, as_exact, as_plain, bounded
from rulesets.formulas.pending import applied
from rulesets.rulebook.formula import Formula
from rulesets.rulebook.play.bosses import own_maximum
from rulesets.rulebook.play.rolls import amount
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.schema import Meter
from rulesets.words import figure, label_for_amount, who


def least(scope: Scope, meter: Meter) -> Exact | None:
    if isinstance(meter.least, Formula):
        return rounded(scope.value(meter.least), meter.halves)
    return None if meter.least else min(0, as_exact(scope.fighter.starts.get(meter.key, 0)))


def most(scope: Scope, meter: Meter) -> Exact | None:
    """Unless the book says otherwise, one that starts above 0 starts full, and any other has no ceiling."""
    if isinstance(meter.most, Formula):
        return own_maximum(scope, meter) or rounded(scope.value(meter.most), meter.halves)
    start = as_exact(scope.fighter.starts.get(meter.key, 0))
    return start if start > 0 and not meter.most else None


def rounded(value: Exact, halves: bool) -> Exact:
    return bounded(Fraction(floor(2 * value), 2)) if halves else floor(value)


def start(scope: Scope, meter: Meter) -> None:
    fighter, first = scope.fighter, scope.state.fighters[0]
    if meter.shared and scope.me:
        fighter.starts[meter.key] = fighter.meters[meter.key] = first.meters[meter.key]
        return
    full = own_maximum(scope, meter) or scope.settle(amount(scope, meter.start, f"for {meter.label}"))
    value = rounded(full, meter.halves)
    fighter.starts[meter.key] = as_plain(value)
    value = _moved("set", value, 0, meter.halves, least(scope, meter), most(scope, meter))
    fighter.starts[meter.key] = fighter.meters[meter.key] = as_plain(value)


def change(scope: Scope, meter: Meter, how: str, by: Any) -> None:
    """For `scope.me`. `how` is "lose", "gain" or "set"."""
    before, ceiling = as_exact(scope.fighter.meters[meter.key]), most(scope, meter)
    after = scope.settle(applied(_moved, how, by, before, meter.halves, least(scope, meter), ceiling))
    put(scope, meter, as_plain(after))
    if after != before and scope.table.listening and not meter.hidden:
        now = figure(as_plain(after)) + ("" if ceiling is None else f"/{figure(as_plain(max(ceiling, after)))}")
        gap = as_plain(abs(after - before))
        moved = f"{'gains' if after > before else 'loses'} {figure(gap)} {label_for_amount(gap, meter.label)}"
        text = f"{meter.label} is now {now}." if meter.shared else f"{who(scope.me)} {moved}, and has {now}."
        scope.table.tell("meter", text, scope.me)


def put(scope: Scope, meter: Meter, value: Plain) -> None:
    for fighter in scope.state.fighters if meter.shared else [scope.fighter]:
        fighter.meters[meter.key] = value


def _moved(how: str, by: Exact, value: Exact, halves: bool, low: Exact | None, high: Exact | None) -> Exact:
    """Losing less than nothing is losing nothing, so that armour never heals."""
    by = rounded(by, halves)
    value = by if how == "set" else value + max(0, by) if how == "gain" else value - max(0, by)
    value = value if high is None else min(value, high)
    return bounded(value if low is None else max(value, low))

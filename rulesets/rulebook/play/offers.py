"""Whether an action, or something to pick, can be chosen now, and what it costs."""

from collections.abc import Iterable, Sequence

from rulesets.formulas.numbers import Exact, as_exact, as_plain
from rulesets.rulebook.play import meters
from rulesets.rulebook.play.scope import Scope
from rulesets.rulebook.schema import Need, Offer
from rulesets.rulebook.wording import reason
from rulesets.words import counted, figure, label_for_amount

Bill = dict[str, Exact]  # by meter


def tally(offer: Offer) -> str:
    """What its uses and its wait are kept under."""
    return f"{offer.per} {'.'.join(map(str, offer.place))}"


def obstacle(scope: Scope, offer: Offer) -> str:
    """Why it cannot be chosen, leaving its cost aside. Empty if it can."""
    fighter = scope.fighter
    if offer.uses and fighter.used.get(tally(offer), 0) >= scope.value(offer.uses):
        return f"no uses are left this {offer.per}"
    if offer.wait and (turns := fighter.resting.get(tally(offer), -1) - fighter.turns_begun + 1) > 0:
        return f"ready again in {counted(turns, 'turn')}"
    return unmet(scope, offer.needs) if offer.needs else ""


def unmet(scope: Scope, needs: Sequence[Need]) -> str:
    for need in needs:
        if not scope.holds(need.that):
            return reason(scope.book, need)
    return ""


def bill(scope: Scope, offers: Iterable[Offer]) -> Bill:
    total: Bill = {}
    for offer in offers:
        for key, amount in offer.cost.items():
            total[key] = total.get(key, 0) + max(0, meters.rounded(scope.value(amount), scope.book.meters[key].halves))
    return total


def shortfall(scope: Scope, costs: Bill) -> str:
    for key, cost in costs.items():
        meter = scope.book.meters[key]
        spare = as_exact(scope.fighter.meters[key]) - (meters.least(scope, meter) or 0)
        if cost and cost > spare:
            return f"needs {_amount(cost, meter.label)}, you have {figure(as_plain(spare))}"
    return ""


def price(scope: Scope, offer: Offer) -> str:
    """A few characters beside its label."""
    if not offer.cost and not offer.uses:
        return ""
    costs = bill(scope, [offer]).items()
    parts = [_amount(cost, scope.book.meters[key].label) for key, cost in costs if cost]
    if offer.uses:
        left = scope.value(offer.uses) - scope.fighter.used.get(tally(offer), 0)
        parts.append(f"{figure(as_plain(max(0, left)))} left")
    return ", ".join(parts)


def _amount(cost: Exact, label: str) -> str:
    return f"{figure(as_plain(cost))} {label_for_amount(as_plain(cost), label)}"

"""Questions that the sheet and the prompt both ask."""

from collections.abc import Collection, Sequence
from typing import Any

from rulesets.d100.designs import TAKEN_NAMES
from rulesets.d100.stats import STATS
from rulesets.forms import Form, Option
from rulesets.words import titled

STAT_OPTIONS = [Option(stat, titled(stat)) for stat in STATS]
ABOUT_FATE = "Fate is luck that you can spend, and it does not come back during a fight."


def menu(form: Form, key: str, label: str, options: Sequence[Option], **how: Any) -> Any:
    """A choice that starts on its default, or else on the first option that is available."""
    first = next((option.value for option in options if not option.unavailable), None)
    how.setdefault("initial", how.get("default", first))
    return form.choice(key, label, options, **how)


def forget_zeros(form: Form, *keys: str) -> None:
    """A page's stepper rests at 0, but a move must leave such a number out."""
    for key in keys:
        form.values[key] = form.values[key] or None


def ask_ability_name(form: Form, own: Collection[str]) -> str | None:
    """The name is also the ability's key in moves, so it must be unlike any other."""
    name: str | None = form.text("name", "Name", required=True, longest=40)
    if name and name.strip().casefold() in TAKEN_NAMES | {each.strip().casefold() for each in own}:
        form.refuse(f"There is already something called “{name}”.", "name")
    return name


def ask_mental(form: Form) -> None:
    form.toggle("mental", "It works on the mind", help="Cleanse ends it, and a psychic pays for it with fear.")

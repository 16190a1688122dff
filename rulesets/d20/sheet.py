from collections import Counter

from rulesets.forms import Form, Option
from rulesets.words import listed, signed, titled

ATTRIBUTES = {
    "strength": "Heavy blows and grabs.",
    "technique": "Precise strikes, and skill with a weapon.",
    "endurance": "Blocking, and lasting.",
    "presence": "Threats, taunts and talk.",
    "agility": "Dodging, and being quick.",
}
ALIASES = {"technique": ("teq", "tq"), "endurance": ("edr",), "presence": ("psc",), "agility": ("ag", "agy")}
SPREAD = (2, 1, 0, 0, -1)
STARTING_HP = 10
MOST_SKILLS = 3


def ask_sheet(form: Form) -> None:
    rule = f"Deal out {listed(map(signed, SPREAD))}, one to each attribute."
    form.note(rule)
    bonuses = [Option(bonus, signed(bonus)) for bonus in dict.fromkeys(SPREAD)]
    dealt = [
        form.choice(key, titled(key), bonuses, help=covers, aliases=ALIASES.get(key, ()))
        for key, covers in ATTRIBUTES.items()
    ]

    left = listed(map(signed, (Counter(SPREAD) - Counter(dealt)).elements()))
    overused = Counter(bonus for bonus in dealt if bonus is not None) - Counter(SPREAD)
    for bonus in overused:
        *_, last_given = (key for key, given in zip(ATTRIBUTES, dealt, strict=True) if given == bonus)
        form.refuse(f"{signed(bonus)} is dealt too often. Still to deal: {left}.", last_given)
    form.figures("What that gives", [("HP", STARTING_HP), *([("Still to deal", left)] if left else [])])
    form.texts(
        "skills",
        "Skills",
        most=MOST_SKILLS,
        help="Up to three things you are known for. They carry no numbers.",
        placeholder="Such as: fencing",
    )

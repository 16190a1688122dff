"""Numbers and fighters as the referee writes them."""

import re
from collections.abc import Iterable, Sequence

SEAT_MARK = re.compile(r"⟦(\d)⟧")
PLURALS = [
    (re.compile(r"(?<=\w[^aeiou])ies$"), "y"),
    (re.compile(r"(?<=ch|sh|ss)es$"), ""),
    (re.compile(r"(?<=\w[^suio])s$"), ""),
]


def who(seat: int) -> str:
    """Stands for a fighter's name in any text. Rules know seats; readers are shown names."""
    return f"⟦{seat}⟧"


def named(text: str, names: Sequence[str]) -> str:
    # A refusal quotes what was sent, and that may hold the mark of a seat that nobody has.
    return SEAT_MARK.sub(lambda mark: names[int(mark[1])] if int(mark[1]) < len(names) else mark[0], text)


def figure(number: float) -> str:
    digits = f"{number:.4f}".rstrip("0").rstrip(".") if isinstance(number, float) else str(number)
    return digits.replace("-", "−")


def signed(number: float) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or f'{one}s'}"


def singular(label: str) -> str:
    """Of an English plural. Any other label is left as it is."""
    for ending, replacement in PLURALS:
        if ending.search(label):
            return ending.sub(replacement, label)
    return label


def label_for_amount(amount: float, label: str) -> str:
    """An author's label, as it follows that number: "1 Hit", "2 Hits"."""
    return singular(label) if abs(amount) == 1 else label


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def titled(key: str) -> str:
    return key.replace("_", " ").capitalize()

"""Numbers and fighters as the referee writes them."""

import re
from collections.abc import Iterable, Sequence

SEAT_MARK = re.compile(r"⟦(\d)⟧")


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


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def titled(key: str) -> str:
    return key.replace("_", " ").capitalize()

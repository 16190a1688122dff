"""Values that depend on dice which have not been looked at yet.

Exact odds do not follow every face. A roll gives a `Pending`, sums over it give more of them, and only when the rules
must know one (`Dice.settle`) does the path fork, once for each value that it can have. `d100 > d100` forks in two.
"""

from collections.abc import Callable
from typing import Any, NamedTuple


class Pending(NamedTuple):
    function: Callable[..., Any] | None  # None for a roll itself, whose one argument is its number
    arguments: tuple[Any, ...]
    size: int = 1  # of the whole expression


def applied(function: Callable[..., Any], *arguments: Any) -> Any:
    """The function's value, or a `Pending` if any argument is one."""
    for argument in arguments:
        if type(argument) is Pending:
            return Pending(function, arguments, 1 + sum(each.size for each in arguments if type(each) is Pending))
    return function(*arguments)

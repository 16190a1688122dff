"""How sending can fail, and when to try again. Each message is for the player and the log, so it holds no address."""

from datetime import timedelta

FIRST_RETRY = timedelta(seconds=30)  # and four times as long for each after it
MOST_SLOWDOWNS = 4  # so two hours at most
CLAIM = timedelta(minutes=5)  # after this, a message whose process died is anyone's again


class Refusal(Exception):
    """To ask again would only be refused again, until someone has mended something."""


class Gone(Refusal):
    """The address will never take another message."""


class Outage(Exception):
    """It may work later, with no help from the player."""

    def __init__(self, reason: str, wait: timedelta | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


class Throttled(Exception):
    """Nothing is wrong, but the service wants a pause."""

    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


class Unwanted(Exception):
    """The player is no longer at this destination."""


def wait_after(attempts: int) -> timedelta:
    return FIRST_RETRY * int(4 ** min(attempts - 1, MOST_SLOWDOWNS))


def as_outage(fault: Exception) -> Outage:
    """Any other fault's own message may quote the address, which is a secret."""
    return (
        fault
        if isinstance(fault, Outage)
        else Outage(f"The last message did not get through ({type(fault).__name__}).")
    )

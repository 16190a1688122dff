"""How sending can fail. Each message is a sentence for the player and the log, so it never holds an address."""

from datetime import timedelta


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

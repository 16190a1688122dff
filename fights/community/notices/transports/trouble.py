"""How sending can fail. The messages go to the log, so they never hold an address."""

from datetime import timedelta


class Gone(Exception):
    """The destination will never take another notice."""


class Undeliverable(Exception):
    """This notice will never get there, though the next may."""


class TryLater(Exception):
    def __init__(self, reason: str, wait: timedelta | None = None) -> None:
        super().__init__(reason)
        self.wait = wait

"""Seeds and salts that repeat from run to run, so that no test passes or fails by luck."""

from contextlib import contextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch


@contextmanager
def same_dice():
    random = Random(0)
    repeatable = SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    with (
        patch("fights.models.fights.secrets", repeatable),
        patch("fights.core.seating.new_secret", lambda: repeatable.token_hex(16)),
    ):
        yield

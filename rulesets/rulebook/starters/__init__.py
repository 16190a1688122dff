"""The rulebooks that ship with Riposte, to play as they are or to copy."""

from importlib.resources import files

from rulesets.rulebook.loading.loader import load
from rulesets.rulebook.ruleset import Rulebook

# As a `ruleset`, `d20` and `pool` always mean the built-in ones.
PLAYABLE_STARTERS = ("open-table", "judged", "first-to-three", "roll-and-table", "both-roll", "secret-moves")
STARTERS = (*PLAYABLE_STARTERS, "d20", "pool")


def starter_text(key: str) -> str:
    return files(__name__).joinpath(f"{key}.toml").read_text(encoding="utf-8")


def starter(key: str) -> Rulebook:
    return load(starter_text(key), key)

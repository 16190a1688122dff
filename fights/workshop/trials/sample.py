"""The first few posts of a fight, as the referee would answer them."""

from random import Random
from typing import NamedTuple

from fights.workshop.trials import duels
from rulesets import engine
from rulesets.events import Event
from rulesets.rulebook import Rulebook

POSTS = 4


class Sample(NamedTuple):
    names: list[str]
    posts: list[tuple[str, list[Event]]]  # what each was, and its events


def sample(rules: Rulebook, seed: int) -> Sample:
    random, fighters = Random(seed), duels.usual_pair(rules)
    first, second = (each.name for each in fighters)
    names = [first, second if second != first else f"{second} (2)"]
    state, events = duels.begin(rules, fighters, random)
    posts = [("The fight begins", events)] if events else []
    for _ in range(POSTS):
        if engine.load(rules, state).result:
            break
        seat, _, state, events = duels.play_one(rules, state, "easy", random)
        posts.append(("A judge posts" if seat is None else f"{names[seat]} posts", events))
    return Sample(names, posts)

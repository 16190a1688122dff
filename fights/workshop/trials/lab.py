"""Many duels between copies of one fighter, so that only the rules and the dice tell them apart."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from time import monotonic

from fights.workshop.trials import duels
from rulesets import engine
from rulesets.forms.answers import JsonAnswers
from rulesets.forms.fields import Choice
from rulesets.lab import Tally
from rulesets.rulebook import Rulebook
from rulesets.rulebook.play.menu import NO_MOVE
from rulesets.rulebook.play.turns import CHAIN_STOPS
from rulesets.ruleset import Json

FIGHTS = 200
MOST_SECONDS = 15
MOST_POSTS = 200  # in one fight. One that goes on longer has stalled
LEVEL = "hard"  # the others never save a resource, or heal in time


@dataclass
class Findings:
    lengths: list[int] = field(default_factory=list)  # in posts, of the fights that ended
    stalled: int = 0
    first: Tally = field(default_factory=Tally)  # as whoever moved first saw those
    offered: Counter[str] = field(default_factory=Counter)  # of each action
    chosen: Counter[str] = field(default_factory=Counter)
    was_cut_short: bool = False
    seconds: float = 0
    # The fight that is under way.
    state: Json | None = None
    starter: int = 0
    posts: int = 0

    @property
    def fights(self) -> int:
        return len(self.lengths) + self.stalled

    @property
    def is_done(self) -> bool:
        return self.fights >= FIGHTS or self.seconds >= MOST_SECONDS


def play_for(seconds: float, rules: Rulebook, findings: Findings) -> Findings:
    """It can stop in the middle of a fight, so a slow rulebook holds a worker for one move at most."""
    began = monotonic()
    while findings.fights < FIGHTS and monotonic() - began < seconds:
        _go_on(rules, findings, Random(f"{findings.fights} {findings.posts} {findings.state is None}"))
    findings.seconds += monotonic() - began
    return findings


def _go_on(rules: Rulebook, findings: Findings, random: Random) -> None:
    if (before := findings.state) is None:
        fighter = rules.guide.ready_made[findings.fights % len(rules.guide.ready_made)]
        state, events = duels.begin(rules, [fighter] * 2, random)
        findings.starter, findings.posts = engine.load(rules, state).order[0], 0
    else:
        seat, move, state, events = duels.play_one(rules, before, LEVEL, random)
        findings.posts += 1
        if seat is not None:
            offered = _on_offer(rules, before, seat)
            findings.offered.update(offered)
            findings.chosen[move.get("action", next(iter(offered), NO_MOVE.key))] += 1
    findings.was_cut_short |= any(event.text == CHAIN_STOPS for event in events)
    findings.state = state
    if result := engine.load(rules, state).result:
        has_won, is_a_draw = findings.starter in result.winners, not result.winners
        findings.first += Tally(int(has_won), int(not (has_won or is_a_draw)), int(is_a_draw))
        findings.lengths.append(findings.posts)
        findings.state = None
    elif findings.posts >= MOST_POSTS:
        findings.stalled, findings.state = findings.stalled + 1, None


def _on_offer(rules: Rulebook, state: Json, seat: int) -> list[str]:
    fields = engine.move_form(rules, state, seat, JsonAnswers({})).fields
    menus = (each for each in fields if isinstance(each, Choice) and each.key == "action")
    return [str(option.value) for menu in menus for option in menu.available]

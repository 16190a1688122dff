"""The lab's findings, in plain words."""

from collections.abc import Iterator
from statistics import median_low

from fights.workshop.trials.lab import MOST_POSTS, Findings
from rulesets.rulebook import Rulebook
from rulesets.rulebook.play.menu import NO_MOVE
from rulesets.rulebook.warning import unused
from rulesets.words import counted, listed

FEWEST_TO_JUDGE = 20  # fights, or chances to choose an action


def is_ended_by_its_players(rules: Rulebook) -> bool:
    ending = rules.book.ending
    return ending.by_agreement and not (ending.loses or ending.wins or ending.rounds)


def verdicts(rules: Rulebook, found: Findings) -> list[tuple[str, str]]:
    """Each has a heading."""
    lines = {
        "How long fights last": _length(found),
        "Going first": _going_first(rules, found),
        "Actions": " ".join(_actions(rules, found)),
        "Stalling": " ".join(_stalling(found)),
        "Never used": " ".join(unused(rules.book)),
    }
    return [(heading, words) for heading, words in lines.items() if words]


def _length(found: Findings) -> str:
    if not (lengths := sorted(found.lengths)):
        return "No fight has ended."
    short, long = lengths[len(lengths) // 10], lengths[-1 - len(lengths) // 10]
    usual = counted(median_low(lengths), "post")
    if lengths[0] == lengths[-1]:
        return f"Always {usual}, counting everyone’s."
    return f"About {usual}, counting everyone’s. Most take from {short} to {long}."


def _going_first(rules: Rulebook, found: Findings) -> str:
    if all(phase.together for phase in rules.book.phases):
        return "Nobody goes first: everyone moves at once."
    if rules.book.judging:
        return "The judges have a say, so the lab cannot tell."
    if found.first.fights < FEWEST_TO_JUDGE:
        return "Too few fights have ended to tell."
    if found.first.draws == found.first.fights:
        return "Every fight was a draw."
    low, high = found.first.interval
    share = f"Whoever goes first wins {found.first.win_rate:.0%} of even matches"
    share += ", with a draw as half a win." if found.first.draws else "."
    if low <= 0.5 <= high:
        return f"{share} That is close enough to half to be luck."
    size = "a large" if abs(found.first.win_rate - 0.5) >= 0.15 else "a real"
    return f"{share} That is {size} {'advantage' if low > 0.5 else 'handicap'}."


def _actions(rules: Rulebook, found: Findings) -> Iterator[str]:
    moves = rules.book.actions | rules.book.responses
    labels = {key: each.label for key, each in moves.items() if key not in rules.tactics.shunned_actions}
    if len(labels) < 2:
        return
    never = [key for key in labels if not found.chosen[key]]
    if passed_over := [labels[key] for key in never if found.offered[key] >= FEWEST_TO_JUDGE]:
        yield f"The program never found it worth choosing {listed(passed_over, 'or')}. It weighs only the numbers."
    if unseen := [labels[key] for key in never if found.offered[key] < FEWEST_TO_JUDGE]:
        yield f"These duels seldom or never offered {listed(unseen, 'or')}."
    if not never:
        yield "Each one was worth choosing at some point."


def _stalling(found: Findings) -> Iterator[str]:
    if found.stalled:
        yield f"{found.stalled} of {counted(found.fights, 'fight')} had no result after {MOST_POSTS} posts."
        yield "Make hits count for more, or end the fight after a number of rounds."
    elif found.lengths:
        yield "Every fight came to an end."
    if found.chosen[NO_MOVE.key]:
        yield "A fighter can be left with no move, and must then pass. Add an action that is always open."
    if found.was_cut_short:
        yield "A move can go on until Riposte cuts it short. Look for steps that follow themselves."

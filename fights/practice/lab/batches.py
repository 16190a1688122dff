"""A short spell of the lab's work. It runs in a worker."""

from time import monotonic

from rulesets import lab
from rulesets.lab import Tallies


def play_for(seconds: float, experiment: lab.Experiment, so_far: Tallies, fights_each: int) -> tuple[Tallies, float]:
    """Plays at least one more fight, and says how long it took. Pairings take turns, so the table fills evenly."""
    tallies, began = dict(so_far), monotonic()
    while True:
        pairing = min(tallies, key=lambda each: tallies[each].fights)
        number = tallies[pairing].fights
        if number >= fights_each:
            break
        tallies[pairing] += lab.play(experiment, pairing, [number])
        if monotonic() - began >= seconds:
            break
    return tallies, monotonic() - began

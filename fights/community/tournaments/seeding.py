"""The order of the entrants, the best first."""

from collections.abc import Sequence
from math import inf

from fights.community.seasons.ranking import ratings_in
from fights.community.tournaments.models import Entry, Seeding, Tournament
from rulesets.dice import FairDice


def in_order(tournament: Tournament, entries: list[Entry], by_hand: Sequence[int]) -> list[Entry]:
    """`entries` are in the order that they came, and any that `by_hand` leaves out stay so, after the rest."""
    if tournament.seeding == Seeding.HAND:
        places = {entry_id: place for place, entry_id in enumerate(by_hand)}
        return sorted(entries, key=lambda entry: places.get(entry.pk, len(by_hand)))
    ratings = ratings_in(tournament.ruleset) if tournament.seeding == Seeding.RATING else {}
    return sorted(drawn(tournament, entries), key=lambda entry: -ratings.get(entry.player_id, -inf))


def drawn(tournament: Tournament, entries: list[Entry]) -> list[Entry]:
    """Each die picks the next seed from those who are left."""
    dice, left = FairDice(bytes.fromhex(tournament.seed), salt_of(entries)), list(entries)
    return [left.pop(dice.roll(len(left)) - 1) for _ in entries]


def salt_of(entries: list[Entry]) -> str:
    return ",".join(entry.salt for entry in entries)

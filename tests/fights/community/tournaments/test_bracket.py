"""The plain bracket, with no database."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fights.community.tournaments.bracket import Bracket, Outcome
from fights.community.tournaments.plans import MOST_ENTRANTS, Format, plan_for

LIVES = {Format.SINGLE: 1, Format.DOUBLE: 2}
SIZES = [(each, size) for each in Format for size in range(2, min(33, MOST_ENTRANTS[each]) + 1)]


def played(format, size, winner=min):
    bracket = Bracket(format, size)
    while bracket.settle() or (due := bracket.due()):
        bracket.win(due[0], winner(bracket.seeds_in(due[0])))
    return bracket


def meetings(bracket):
    return [tuple(bracket.seeds_in(at)) for at, result in bracket.results.items() if result.outcome != Outcome.BYE]


def check_as_it_stands(bracket):
    fighting = [seed for position in bracket.due() for seed in bracket.seeds_in(position)]
    assert len(fighting) == len(set(fighting)) == 2 * len(bracket.due())
    assert bracket.gone.isdisjoint(fighting)
    if bracket.is_knockout:
        losses = Counter(result.loser for result in bracket.results.values())
        alive = {seed for seed in range(1, bracket.size + 1) if losses[seed] < LIVES[bracket.format]} - bracket.gone
        still_in = {bracket.champion} - {None} if bracket.is_over else set(filter(bracket.has_a_match, range(1, 34)))
        assert still_in - bracket.gone == alive
        assert max(losses[seed] for seed in range(1, bracket.size + 1)) <= LIVES[bracket.format]


def play_at_random(format, size, random, trouble):
    bracket, steps = Bracket(format, size), 0
    while bracket.settle() or check_as_it_stands(bracket) or not bracket.is_over:
        position = random.choice(bracket.due())
        match random.choice(["draw", "withdrawal", "absence", "replay"]) if random.random() < trouble else "win":
            case "draw":
                bracket.draw(position)
            case "withdrawal":
                bracket.gone.add(random.randint(1, size))
            case "absence":
                bracket.neither_came(position)
            case "replay" if bracket.results and steps < size:
                bracket.reopen(random.choice(list(bracket.results)))
            case _:
                bracket.win(position, random.choice(bracket.seeds_in(position)))
        steps += 1
    everyone = set(range(1, size + 1))
    if bracket.is_knockout:
        losses = Counter(result.loser for result in bracket.results.values())
        left = {seed for seed in everyone - bracket.gone if losses[seed] < LIVES[format]}
        assert left == {bracket.champion} - {None}
    else:
        assert sorted(meetings(bracket)) == list(combinations(sorted(everyone), 2))
        points = {line.seed: line.points for line in bracket.table() if line.seed not in bracket.gone}
        assert points.get(bracket.champion) == max(points.values(), default=None)


def played_by_hypothesis(format, size, examples):
    @settings(max_examples=examples, deadline=None)
    @given(st.randoms(use_true_random=True), st.sampled_from([0.2, 0.05, 0.6, 0.95]))
    def play(random, trouble):
        play_at_random(format, size, random, trouble)

    play()


@pytest.mark.parametrize("format", Format)
def test_every_size_ends_well_whatever_happens(format):
    for size in (size for each, size in SIZES if each == format):
        played_by_hypothesis(format, size, examples=3)


@pytest.mark.long
@pytest.mark.parametrize(("format", "size"), SIZES)
def test_every_size_ends_well_many_times_over(format, size):
    played_by_hypothesis(format, size, examples=30)


@pytest.mark.parametrize("size", [2, 3, 5, 6, 12, 33, 127, 128])
def test_a_knockout_has_as_many_fights_as_there_are_lives_to_lose(size):
    single, double = played(Format.SINGLE, size), played(Format.DOUBLE, size)
    assert (len(meetings(single)), len(meetings(double))) == (size - 1, 2 * size - 2)
    assert meetings(single)[-1] == meetings(double)[-1] == (1, 2)
    assert [match.number for match in double.plan.matches if match.number] == list(range(1, 2 * size))


def test_the_top_seeds_get_the_byes():
    assert meetings(played(Format.SINGLE, 5)) == [(4, 5), (1, 4), (2, 3), (1, 2)]


@pytest.mark.parametrize(("second_winner", "champion"), [(1, 1), (2, 2)])
def test_a_final_is_fought_again_when_the_unbeaten_one_loses_it(second_winner, champion):
    winners = iter([1, 2, second_winner])
    bracket = played(Format.DOUBLE, 2, lambda seeds: next(winners))
    assert (len(meetings(bracket)), bracket.champion) == (3, champion)


def test_nobody_meets_again_at_once_in_the_losers_bracket():
    *before_the_finals, _, _ = meetings(played(Format.DOUBLE, 8))
    assert [pair for pair, times in Counter(before_the_finals).items() if times > 1] == []


def test_a_draw_is_fought_again_once():
    bracket = Bracket(Format.SINGLE, 2)
    bracket.draw(0)
    assert bracket.due() == [0]
    bracket.draw(0)
    assert (bracket.results[0].outcome, bracket.champion) == (Outcome.ON_SEEDING, 1)


def test_a_round_robin_goes_one_round_at_a_time():
    bracket = Bracket(Format.ROUND_ROBIN, 5)
    first, second = bracket.due()
    bracket.win(first, bracket.seeds_in(first)[0])
    assert bracket.due() == [second]


def test_those_who_are_level_are_parted_by_their_own_match_and_then_by_seed():
    def table(*wins):
        bracket = played(Format.ROUND_ROBIN, len({*sum(wins, ())}), lambda seeds: dict_of(wins)[frozenset(seeds)])
        return [line.seed for line in bracket.table()]

    def dict_of(wins):
        return {frozenset(pair): pair[0] for pair in wins}

    assert table((2, 1), (1, 3), (1, 4), (2, 4), (3, 2), (4, 3)) == [2, 1, 4, 3]
    assert table((2, 1), (3, 2), (1, 3)) == [1, 2, 3]


def test_a_stored_position_keeps_its_meaning():
    names = [(each.name, len(each.matches)) for each in plan_for(Format.DOUBLE, 5).rounds]
    assert names == [
        *[("Winners’ round 1", 4), ("", 2), ("Winners’ round 2", 2), ("Losers’ round 1", 2), ("Losers’ round 2", 1)],
        *[("Winners’ final", 1), ("Losers’ final", 1), ("Grand final", 1), ("Second grand final", 1)],
    ]
    assert [match.sources for match in plan_for(Format.SINGLE, 5).matches[:4]] == [
        (1, None),
        (4, 5),
        (2, None),
        (3, None),
    ]
    assert [match.sources for match in plan_for(Format.ROUND_ROBIN, 4).matches[::2]] == [(1, 4), (1, 3), (1, 2)]

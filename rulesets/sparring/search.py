"""Weighing moves by every way that they can turn out, within a count of nodes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from math import tanh
from random import Random
from typing import Any

import msgspec

from rulesets.engine import copied
from rulesets.lookahead.foresight import Budget, futures, health
from rulesets.ruleset import AnyRuleset, Json
from rulesets.sparring.candidates import Candidate, candidates
from rulesets.table import QuietTable

NODES_A_PROMPT = 3  # a move tried, a roll made and a state judged are one each
SHORTLIST = 3  # the moves that are followed into the next exchange
GUESSES = 3
A_CLEAR_LEAD = 1 / 4  # of all the HP in the fight
TOO_CLOSE = 1e-9
FAIRS_MARGIN, HARDS_MARGIN = 0.35, 0.1  # of what the best move gains: how much may be given up for a change

Prospects = list[tuple[Any, float]]  # states, each with its chance


class OutOfNodes(Exception):
    pass


@dataclass
class Weighed:
    move: Json
    prospects: Prospects  # once the exchange is over
    value: float


class Search:
    """One decision. Values are from the deciding seat's side: it seeks the highest, and its enemies the lowest."""

    def __init__(
        self, ruleset: AnyRuleset, working: Any, sides: Sequence[int], seat: int, random: Random, *, farsighted: bool
    ) -> None:
        self.ruleset, self.tactics, self.root = ruleset, ruleset.tactics, working
        self.seat, self.random, self.farsighted = seat, random, farsighted
        self.signs = [1 if side == sides[seat] else -1 for side in sides]
        self.all_hp = sum(max(1, hp) for hp in health(ruleset, working, len(sides)))
        self.nodes_left = self.tactics.nodes
        # Moves that must be simulated all meet the same dice, so that luck does not choose between them.
        self.budget = Budget(self.tactics.nodes // 8, self.tactics.nodes // 16, seed=random.getrandbits(32))

    def best_move(self, lately: Sequence[Json] = ()) -> Json:
        """Of the moves that are nearly as good as any, the best that was not made `lately`, or else the stalest."""
        options = self._candidates(self.root, self.seat)
        first = next(options)
        second = next(options, None)
        if second is None:
            return first.move
        weighed: list[Weighed] = []
        guesses = self._guesses()
        try:
            for option in chain([first, second], options):
                weighed.append(self._weigh_blind(guesses, option) if guesses else self._weigh(self.root, option))
        except OutOfNodes:
            if not weighed:  # otherwise, the likeliest moves came first
                return first.move
        if guesses:  # a secret move must not be foreseen from the earlier ones
            return _best(weighed, 1).move
        at_stake = abs(_best(weighed, 1).value - self._value(self.root))
        if self.farsighted:
            with suppress(OutOfNodes):
                weighed = self._looked_ahead(weighed)
        margin = at_stake * (HARDS_MARGIN if self.farsighted else FAIRS_MARGIN) + TOO_CLOSE
        enough = _best(weighed, 1).value - margin
        good = [each for each in weighed if each.value >= enough]
        for move in reversed(lately):
            good = [each for each in good if each.move != move] or good
        return _best(good, 1).move

    def _guesses(self) -> list[Any]:
        """Of what the others choose in secret. The best answer to a few guesses cannot itself be foreseen."""
        count = 2 * GUESSES if self.farsighted else GUESSES
        guesses = (self.tactics.guess_sealed_moves(self.root, self.seat, self.random) for _ in range(count))
        return [guess for guess in guesses if guess is not None]

    def _weigh_blind(self, guesses: list[Any], candidate: Candidate) -> Weighed:
        return Weighed(candidate.move, [], sum(self._weigh(guess, candidate).value for guess in guesses))

    def _looked_ahead(self, weighed: list[Weighed]) -> list[Weighed]:
        """The best few, weighed again after the next exchange, if the nodes are likely to last."""
        shortlist = sorted(weighed, key=lambda each: -each.value)[:SHORTLIST]
        nodes_an_exchange = self.tactics.nodes - self.nodes_left
        if len(shortlist) == 1 or nodes_an_exchange * sum(len(each.prospects) for each in shortlist) > self.nodes_left:
            return weighed
        return [
            Weighed(each.move, [], sum(chance * self._value_next(state) for state, chance in each.prospects))
            for each in shortlist
        ]

    def _value_next(self, working: Any) -> float:
        is_last = working.result or not self.ruleset.waiting(working)  # or it is for the judges
        return self._value(working) if is_last else self._best_for_whoever_is_next(working).value

    def _best_for_whoever_is_next(self, working: Any) -> Weighed:
        seat = self.ruleset.waiting(working)[0]
        return _best([self._weigh(working, option) for option in self._candidates(working, seat)], self.signs[seat])

    def _weigh(self, working: Any, candidate: Candidate) -> Weighed:
        prospects: Prospects = []
        value = 0.0
        for state, chance in self._prospects(working, candidate):
            if not state.result and self.tactics.awaits_reply(state):
                reply = self._best_for_whoever_is_next(state)
                prospects += [(after, chance * then) for after, then in reply.prospects]
                value += chance * reply.value
            else:
                prospects.append((state, chance))
                value += chance * self._value(state)
        return Weighed(candidate.move, prospects, value)

    def _prospects(self, working: Any, candidate: Candidate) -> Prospects:
        if self.nodes_left <= 0:
            raise OutOfNodes
        ways = futures(self.ruleset, working, candidate.play, self.budget)
        merged: dict[bytes, tuple[Any, float]] = {}
        for way in ways:
            key = msgspec.msgpack.encode(way.working)
            merged[key] = way.working, float(way.chance) + (merged[key][1] if key in merged else 0)
        self.nodes_left -= NODES_A_PROMPT + ways.work + len(merged)
        return list(merged.values())

    def _candidates(self, working: Any, seat: int) -> Iterator[Candidate]:
        return candidates(self.ruleset, working, seat, self.random, farsighted=self.farsighted)

    def _value(self, working: Any) -> float:
        if self.tactics.awaits_answers(working):
            working = copied(working)
            self.tactics.settle(working, QuietTable())
        hp = health(self.ruleset, working, len(self.signs))
        lead = sum(sign * each for sign, each in zip(self.signs, hp, strict=True))
        if working.result:
            verdict = self.signs[working.result.winners[0]] if working.result.winners else 0
            return verdict if self.farsighted else lead + verdict * self.all_hp
        if not self.farsighted:
            return lead
        # Nearer to the chance of winning than a lead is: it takes risks when behind, and none when ahead.
        return tanh((lead + self.tactics.promise(working, self.seat)) / (A_CLEAR_LEAD * self.all_hp + 1))


def _best(weighed: list[Weighed], sign: int) -> Weighed:
    """Of equals, the first."""
    top = max(sign * each.value for each in weighed)
    return next(each for each in weighed if sign * each.value >= top - TOO_CLOSE)

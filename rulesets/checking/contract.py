"""What every ruleset promises, checked by playing random legal fights."""

import json
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from rulesets import engine, judging
from rulesets.dice import ScriptedDice, SeededDice
from rulesets.errors import Illegal
from rulesets.forms.answers import without_blanks
from rulesets.random_play import random_move, random_options, random_sheet
from rulesets.ruleset import AnyRuleset, Json, Setup
from rulesets.status import Standing

MOST_MOVES = 150


class BrokenContractError(Exception):
    pass


def random_setup(ruleset: AnyRuleset, random: Random) -> Setup:
    """Ready-made fighters under a preset, or random sheets under random house rules."""
    seats = random.choice([2, random.randint(2, ruleset.most_fighters)])
    teams = random.randint(2, min(seats, ruleset.most_sides)) if ruleset.most_sides > 2 else 2
    sides = [seat % teams for seat in range(seats)]
    if random.random() >= 0.3:
        options = random_options(ruleset, seats, random)
        with suppress(Illegal):  # the limits on a sheet may be too tight to meet by chance
            sheets = [random_sheet(ruleset, options, seat, random) for seat in range(seats)]
            return engine.set_up(ruleset, options, sheets, sides)
    sheets = [dict(random.choice(ruleset.guide.ready_made).sheet) for _ in range(seats)]
    return engine.set_up(ruleset, dict(random.choice(ruleset.guide.presets).options), sheets, sides)


def checked_fight(ruleset: AnyRuleset, seed: int) -> Json:
    """Plays one random fight, checking each step, and returns it as a script."""
    random = Random(seed)
    setup = random_setup(ruleset, random)
    dice = SeededDice(random)
    state, _ = engine.begin(ruleset, setup, dice)
    script: Json = {
        "ruleset": ruleset.key,
        "options": setup.options,
        "fighters": [
            {"sheet": without_blanks(sheet)} | ({"side": side} if ruleset.most_sides > 2 else {})
            for sheet, side in zip(setup.sheets, setup.sides, strict=True)
        ],
        "dice": dice.faces_rolled,
        "moves": [],
    }
    for _ in range(MOST_MOVES):
        stored = json.dumps(state, sort_keys=True)  # a database need not keep the order of keys
        state = json.loads(stored)
        standing = engine.standing(ruleset, state, len(setup.sheets))
        _check_standing(
            standing, lives_by_a_meter=not ruleset.tactics.distances_from_defeat(engine.load(ruleset, state))
        )
        if standing.result:
            _check_refused(ruleset, state, 0, {"action": engine.CONCEDE})
            break

        if standing.judges:
            entry = judging.random_entry(ruleset, state, random.choice(standing.judges), random)
            dice = SeededDice(random)
            state, _ = judging.mark(ruleset, state, entry, dice)
            script["moves"].append({**entry, "dice": dice.faces_rolled})
            continue

        seat = random.choice(standing.waiting)
        move = _any_move(ruleset, state, seat, random)
        _check_prompt_only_asks(ruleset, state, seat, move)
        for bad_seat, bad_move in _spoiled(seat, move, standing):
            _check_refused(ruleset, state, bad_seat, bad_move)
        dice = SeededDice(random)
        after, _ = engine.advance(ruleset, state, seat, move, dice)
        faces = dice.faces_rolled
        _require(json.dumps(state) == stored, "The prompt or the move changed the state that it was given.")
        again, _ = engine.advance(ruleset, state, seat, move, ScriptedDice(faces))
        _require(again == after, f"The same move with the same dice gave two different states: {move}")
        _require(not (faces and standing.sealed and standing.waiting[1:]), "A sealed move rolled before all were in.")
        script["moves"].append({"by": seat, **move, "dice": faces})
        state = after
    return script


def _any_move(ruleset: AnyRuleset, state: Json, seat: int, random: Random) -> Json:
    try:
        return random_move(ruleset, state, seat, random)
    except Illegal as problem:
        raise BrokenContractError(f"Seat {seat} owes a move, but its prompt refused every answer: {problem}") from None


def _check_prompt_only_asks(ruleset: AnyRuleset, state: Json, seat: int, move: Json) -> None:
    working = engine.load(ruleset, state)
    engine.checked(ruleset, working, seat, move)
    _require(working == engine.load(ruleset, state), f"The prompt changed the state, which only apply may do: {move}")


def _check_standing(standing: Standing, *, lives_by_a_meter: bool) -> None:
    _require(
        bool(standing.waiting or standing.judges or standing.result), "There is no result, yet nobody owes a move."
    )
    has_meters = all(status.meters for status in standing.fighters)
    _require(has_meters or not lives_by_a_meter, "A fighter's status has no meter to live by.")
    for meter in (meter for status in standing.fighters for meter in status.meters):
        _require(meter.maximum is None or meter.value <= meter.maximum, f"A meter is over its maximum: {meter}")


def _spoiled(seat: int, move: Json, standing: Standing) -> Iterator[tuple[int, Json]]:
    yield from ((other, move) for other in range(len(standing.fighters)) if other not in standing.waiting)
    # A move that ended before its action, as a fatal answer does, leaves the rest unchecked.
    if "action" in move:
        yield seat, {**move, "no such key": 1}
        yield seat, {**move, "action": "no such action"}


def _check_refused(ruleset: AnyRuleset, state: Json, seat: int, move: Json) -> None:
    before, dice = json.dumps(state), SeededDice(Random(0))
    try:
        engine.advance(ruleset, state, seat, move, dice)
    except Illegal as refusal:
        _require(bool(refusal.message), f"A refusal gave no reason: {move}")
        _require(not dice.rolls, f"A refused move rolled dice: {move}")
        _require(json.dumps(state) == before, f"A refused move changed the state: {move}")
    else:
        raise BrokenContractError(f"An illegal move by seat {seat} was accepted: {move}")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise BrokenContractError(otherwise)

"""The contract test, as separate promises, so that a ruleset's author learns of every one that is broken."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from random import Random

from rulesets import engine, judging, odds, rulings
from rulesets.checking.contract import MOST_MOVES, BrokenContractError, checked_fight, random_setup
from rulesets.dice import SeededDice
from rulesets.errors import Illegal
from rulesets.forms.answers import without_blanks
from rulesets.random_play import RandomAnswers, random_move
from rulesets.rulebook import Rulebook
from rulesets.ruleset import AnyRuleset, Json, Setup
from rulesets.scripts import naming, replay
from rulesets.sparring import LEVELS, choose_move

MOVES_IN = 4  # how far into each fight the rulings, the odds and the sparring partner are tried
RULINGS_TRIED = 20


def fights_keep_the_contract(ruleset: AnyRuleset, fights: int) -> None:
    results = []
    for seed in range(fights):
        with _in_fight(seed):
            played = replay(checked_fight(ruleset, seed) | naming(ruleset))
            if played.error:
                raise BrokenContractError(f"Its own script is refused when it is played again: {played.error}")
        results.append(played.steps[-1].standing.result)
    if not any(results) and not isinstance(ruleset, Rulebook):  # which has a warning for that
        raise BrokenContractError(f"None of {fights} fights had a result after {MOST_MOVES} moves.")


def rulings_are_carried_out(ruleset: AnyRuleset, fights: int) -> None:
    for seed in range(fights):
        with _in_fight(seed):
            random = Random(seed)
            setup, state, seat = _under_way(ruleset, random)
            conceded, _ = engine.advance(ruleset, state, seat, {"action": engine.CONCEDE}, SeededDice(random))
            engine.standing(ruleset, conceded, len(setup.sides))
            context = rulings.RulingContext(ruleset, state, list(setup.sides), earlier=state)
            for _ in range(RULINGS_TRIED):
                with suppress(Illegal):
                    ruled, _ = context.rule(
                        without_blanks(context.form(RandomAnswers(random)).clean()), SeededDice(random)
                    )
                    engine.standing(ruleset, ruled, len(setup.sides))


def moves_can_be_weighed(ruleset: AnyRuleset, fights: int) -> None:
    for seed in range(1 + fights // 10):  # these are the slow ones
        with _in_fight(seed):
            setup, state, seat = _under_way(ruleset, Random(seed))
            for level in LEVELS:
                move = choose_move(ruleset, state, setup.sides, seat, level, seed)
                odds.forecast(ruleset, state, setup.sides, seat, move)


PROMISES: dict[str, Callable[[AnyRuleset, int], None]] = {
    "Random fights keep the contract, replay, and end": fights_keep_the_contract,
    "Concessions and rulings are carried out, or refused": rulings_are_carried_out,
    "The odds and the sparring partner can weigh its moves": moves_can_be_weighed,
}


def _under_way(ruleset: AnyRuleset, random: Random) -> tuple[Setup, Json, int]:
    """A fight a few moves in that has no result yet, and a seat that owes a move."""
    setup, dice = random_setup(ruleset, random), SeededDice(random)
    state, _ = engine.begin(ruleset, setup, dice)
    for _ in range(MOST_MOVES):
        if judges := ruleset.panel.waiting(engine.load(ruleset, state)):
            state, _ = judging.mark(ruleset, state, judging.random_entry(ruleset, state, judges[0], random), dice)
    if result := engine.load(ruleset, state).result:
        raise BrokenContractError(f"The fight is over before anyone has moved: {result}.")
    for _ in range(random.randint(0, MOVES_IN)):
        seat = _first_waiting(ruleset, state)
        after, _ = engine.advance(ruleset, state, seat, random_move(ruleset, state, seat, random), dice)
        working = engine.load(ruleset, after)
        state = state if working.result or ruleset.panel.waiting(working) else after
    return setup, state, _first_waiting(ruleset, state)


def _first_waiting(ruleset: AnyRuleset, state: Json) -> int:
    if not (waiting := ruleset.waiting(engine.load(ruleset, state))):
        raise BrokenContractError("There is no result, yet nobody owes a move.")
    return waiting[0]


@contextmanager
def _in_fight(seed: int) -> Iterator[None]:
    try:
        yield
    except Exception as failure:
        failure.add_note(f"This was in random fight {seed}, which is the same on every run.")
        raise

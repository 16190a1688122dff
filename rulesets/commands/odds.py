import json
from argparse import ArgumentParser
from pathlib import Path

from rulesets.commands.files import add_rulebook_option
from rulesets.commands.single import refusing, script_in
from rulesets.errors import Illegal
from rulesets.forms.answers import is_blank
from rulesets.odds import hp_chances
from rulesets.ruleset import Json
from rulesets.scripts import read_opening, replay
from rulesets.words import named


@refusing
def main(arguments: list[str]) -> int:
    parser = ArgumentParser(prog="riposte odds", description="Prints every way that a move can leave the fighters' HP.")
    parser.add_argument("file", type=Path, help="a script whose last move lists no dice")
    add_rulebook_option(parser)
    given = parser.parse_args(arguments)
    print(json.dumps(odds_of_last_move(script_in(given.file, given.rulebook))))
    return 0


def odds_of_last_move(script: Json) -> Json:
    ruleset, _, names = read_opening(script)
    moves = script.get("moves")
    if not isinstance(moves, list) or not moves:
        raise Illegal("Must be a list that ends with the move to give odds for.", "moves")
    played = replay({**script, "moves": moves[:-1]})
    if played.error and played.refused_move is None:
        raise played.error
    try:
        if played.error:
            raise played.error
        seat, move = _unrolled(moves[-1], len(names))
        chances, exact = hp_chances(ruleset, played.steps[-1].state, len(names), seat, move)
    except Illegal as problem:
        raise Illegal(f"Move {played.refused_move} is illegal. {named(str(problem), names)}") from None
    outcomes = [{"hp": list(hp), "chance": str(chance)} for hp, chance in sorted(chances.items())]
    return {"outcomes": outcomes} if exact else {"outcomes": outcomes, "exact": False}


def _unrolled(entry: object, seats: int) -> tuple[int, Json]:
    if not isinstance(entry, dict) or "ruling" in entry:
        raise Illegal("The last entry must be a fighter's move.")
    move = dict(entry)
    if not is_blank(move.pop("dice", None)):
        raise Illegal("The last move must list no dice: the odds are for every way that they can fall.", "dice")
    seat = move.pop("by", None)
    if type(seat) is not int or seat not in range(seats):
        raise Illegal(f"The last move must name its seat, from 0 to {seats - 1}.", "by")
    return seat, move

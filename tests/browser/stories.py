"""Fights that are played straight into a server's database, for browser tests that only need to read them."""

import json
from random import Random

from tests.luck import same_dice

WORDS = (
    "He looks at the sleeve. It was his good shirt, the one for weddings. So he drops a shoulder and comes on "
    "like a runaway cart, with all that forty years at the anvil have given him behind it. Rain."
)


def stock(server, **fights):
    """Each is (ruleset, sides, most moves). Returns their addresses, and the first player's session as "session"."""
    command = f"from tests.browser.stories import play; play({fights!r})"
    return json.loads(server.run("shell", "--no-imports", "--command", command).stdout.splitlines()[-1])


@same_dice()
def play(fights):
    from rulesets.random_play import random_move
    from tests import cast

    players, made = (cast.guest("Ada"), cast.guest("Ben")), {}
    for name, (ruleset, sides, moves) in fights.items():
        fight, random = cast.begun(*(players[side % 2] for side in sides), ruleset=ruleset, sides=sides), Random(0)
        while not (fight := cast.fresh(fight)).has_ended and fight.moves < moves:
            seat = fight.standing.waiting[0]
            tries = [random_move(fight.rules, fight.current_state, seat, random) for _ in range(20)]
            cast.post(fight, seat, next((move for move in tries if move.get("action") == "attack"), tries[0]), WORDS)
        made[name] = fight.get_absolute_url()
    print(json.dumps(made | {"session": players[0].client.cookies["sessionid"].value}))

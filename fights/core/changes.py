"""How any change to a fight is made: under its lock, and announced once it has committed."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal

from fights.models import Fight, Phase
from rulesets import engine
from rulesets.faulty_plugins import blaming_plugins
from rulesets.ruleset import Json

# These let the jobs around the write path hear of a change, without the write path knowing of them.
fight_changing = Signal()  # with the locked `fight`, just before it is saved: for what must commit with it
fight_changed = Signal()  # with `fight_id`, after the commit


class Refused(Exception):
    """What was asked cannot be done. The message is for the player."""


@contextmanager
def locked_fight(fight_id: int) -> Iterator[Fight]:
    """The fight as it is now, locked until the block ends. An exception undoes the whole block."""
    with blaming_plugins(), transaction.atomic():
        fight = Fight.objects.select_for_update().get(pk=fight_id)
        yield fight
        fight.version += 1
        fight_changing.send(Fight, fight=fight)
        fight.save()
        announce(fight_id)


def announce(fight_id: int) -> None:
    transaction.on_commit(lambda: fight_changed.send_robust(Fight, fight_id=fight_id))


def take_state(fight: Fight, state: Json) -> None:
    """Makes `state` the fight's own, with all that follows from it."""
    fight.state, fight.revision = state, fight.rules.revision
    fight.standing = engine.standing(fight.rules, state, len(fight.cast))
    fight.phase = Phase.OVER if fight.standing.result else Phase.LIVE
    fight.restart_clock()
    for seat in fight.cast:
        if seat.owes != (seat.number in fight.standing.duties):
            seat.owes = not seat.owes
            seat.save(update_fields=["owes"])

"""How any change to a fight is made. Every step that it takes is named in `locked_fight`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Player
from fights.core import sealing
from fights.core.difference import Before
from fights.core.loading import load_fight
from fights.core.rulings.proposals import lapse_if_overtaken
from fights.models import Fight, Nudge
from rulesets.faulty_plugins import blaming_plugins
from runtime.rows import save_rows

fight_changed = Signal()  # with the saved `fight`, after the commit. It can be lost, so it only wakes things up


class Refused(Exception):
    """What was asked cannot be done. The message is for the player."""


@contextmanager
def locked_fight(fight_id: int, *, by: Player | None = None) -> Iterator[Fight]:
    """The fight as it is now, locked until the block ends. An exception undoes the whole block.

    Whatever the block assigns to the fight or to its `cast` or `panel` is saved, but not what it alters in place.
    `by` is who makes the change, if it may leave no post of theirs to show that.
    """
    with blaming_plugins(), transaction.atomic():
        fight = load_fight(fight_id, lock=True)
        before = Before(fight)
        yield fight
        if fight.sealed_by and {"moves", "phase"} & before.fight_columns():
            sealing.review(fight, fight.written[-1].author_id if fight.written else None)
        lapse_if_overtaken(fight)
        _save(fight, before)
        if fight.is_sparring:
            _nudge_the_partner(fight)
        else:
            before.change(by).save()  # for the followers
        announce(fight)


def announce(fight: Fight) -> None:
    transaction.on_commit(lambda: fight_changed.send_robust(Fight, fight=fight))


def _save(fight: Fight, before: Before) -> None:
    if not before.differs_by_a_post():
        fight.setup_version = fight.version + 1
    fight.version += 1
    fight.save(update_fields=[*before.fight_columns(), "updated_at"])
    seats, columns = before.seat_columns()
    if seats:
        save_rows(seats, columns)
    if judges := before.altered_judges():
        save_rows(judges, ["player", "owes", "is_dropped"])


def _nudge_the_partner(fight: Fight) -> None:
    nudge = Nudge(fight=fight, version=fight.version, due_at=timezone.now())
    Nudge.objects.bulk_create(
        [nudge], update_conflicts=True, unique_fields=["fight"], update_fields=["version", "due_at"]
    )


def redraw_later(fight_id: int | None) -> None:
    """Has a fight's pages drawn again after the commit, because something that they show has changed elsewhere."""

    def redraw() -> None:
        with suppress(Fight.DoesNotExist), locked_fight(fight_id or 0):
            pass

    if fight_id:
        transaction.on_commit(redraw, robust=True)

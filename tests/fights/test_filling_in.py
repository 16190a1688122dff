"""A migration works out, for old fights, just what the write path notes for new ones."""

from importlib import import_module

from django.apps import apps

from fights.core.clock.choices import choose
from fights.core.rulings.stopping import stop
from fights.models import Ending, Fight, Post, Seat
from tests.cast import ATTACK, RESIST, begun, play_at_random, post
from tests.fights.core.test_clock import due_in
from tests.fights.core.test_rulings import TAKE_BACK, WOUND, answer, propose


def refilled(migration, model, **blanks):
    """The rows as they were noted, which must be how they come back after being blanked."""
    rows = model.objects.order_by("pk").values(*blanks)
    noted = list(rows.all())
    model.objects.update(**blanks)
    import_module(f"fights.migrations.{migration}").fill_in(apps, None)
    assert list(rows.all()) == noted
    return noted


def test_seats(ada, ben):
    play_at_random(begun(ada, ben, ruleset="pool"))
    stop(fight_id=begun(ada, ben).pk, player=ada)
    choose(fight_id=due_in(begun(ada, ben, first=0), hours=-1).pk, player=ben, choice="claim")
    propose(drawn := begun(ada, ben), ada, {"ruling": "draw"})
    answer(drawn, ben)
    propose(begun(ada, ben), ada, WOUND)
    seats = refilled("0006_fill_in_seat_notes", Seat, last_move=0, last_prose=0, last_place=0, ending="")
    assert {seat["ending"] for seat in seats} == {"", *Ending.values}
    assert refilled("0006_fill_in_seat_notes", Fight, has_proposal=False)[-1] == {"has_proposal": True}


def test_undone_posts(fight, ada, ben):
    for step in (ATTACK, WOUND | {"value": 9}, RESIST, TAKE_BACK, TAKE_BACK):
        if "ruling" in step:
            propose(fight, ada, step)
            answer(fight, ben)
        else:
            post(fight, int(step == RESIST), step)
    posts = refilled("0008_fill_in_terms", Post, undone_by=None)
    assert [each["undone_by"] for each in posts] == [8, None, 8, 6, None, None, None, None]


def test_sequels(ada, ben):
    for address in ("rematch", "continue"):
        post(fight := begun(ada, ben), 0, {"action": "concede"})
        ada.client.post(f"{fight.get_absolute_url()}{address}/")
    fights = refilled("0008_fill_in_terms", Fight, is_sequel=False)
    assert [each["is_sequel"] for each in fights] == [False, False, False, True]

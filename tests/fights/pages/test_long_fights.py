"""A long fight costs no more than a short one. This counts the database's work, and times nothing."""

from contextlib import contextmanager
from copy import copy
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from fights.community.notices.models import Notice
from fights.models import Fight, Post
from rulesets.dice import FairDice
from rulesets.registry import RULESETS
from tests import cast
from tests.cast import news

SHORT, LONG = 50, 5000
MOVES_PLAYED = 4


def fight_of(length, ruleset):
    """A few real moves, after copies of the first of them. Each copy has its notice, and all have been told."""
    players = cast.guest("Ada"), cast.guest("Ben")
    fight = cast.play_at_random(cast.begun(*players, ruleset=ruleset), MOVES_PLAYED)
    added, model = length - MOVES_PLAYED, fight.posts.first()
    for column in ("number", "change", "moves"):
        fight.posts.update(**{column: F(column) + added})
    Fight.objects.filter(pk=fight.pk).update(last_number=length, last_change=length, moves=length)
    copies = [copy(model) for _ in range(added)]
    for number, post in enumerate(copies, 1):
        post.pk, post.key, post.number, post.change, post.moves = None, number, number, number, number
        post.seat, post.author = fight.cast[number % 2], players[number % 2]
        post.teller, post.telling = post.seat, "Told."
    Post.objects.bulk_create(copies)
    read = timezone.now()
    Notice.objects.bulk_create(Notice(player=post.author, fight=fight, once=post.key, read_at=read) for post in copies)
    player = players[fight.standing.waiting[0]]
    player.client.post(fight.get_absolute_url(), {"do": "say", "text": "A word.", "key": "first"})
    return cast.fresh(fight), player.client


@contextmanager
def work_done():
    """Queries, and on SQLite the steps that they took, which grow with every row that is looked at."""
    work = SimpleNamespace(steps=0)

    def step():
        work.steps += 1

    watch = getattr(connection.connection, "set_progress_handler", lambda *_: None)
    watch(step, 1)
    with CaptureQueriesContext(connection) as queries:
        yield work
    watch(None, 1)
    work.queries = len(queries)


def opening(fight, client):
    assert len(cast.soup(client.get(fight.get_absolute_url())).select("article.post")) == 30


def catching_up(fight, client):
    assert len(news(fight, fight.last_change - 1)["posts"]) == 1


def posting(fight, client):
    form = {"do": "say", "text": "More words.", "key": "second", "after": fight.last_change}
    assert "posted" in str(client.post(fight.get_absolute_url(), form, headers={"HX-Request": "true"}).headers)


def moving(fight, client):
    assert cast.play_at_random(fight, 1).moves == fight.moves + 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_five_thousand_posts_take_no_more_work_than_fifty(db, ruleset, monkeypatch):
    monkeypatch.setattr(Fight, "fair_dice", lambda fight: FairDice(b"the same for both", "", fight.dice_used))
    fights = [fight_of(length, ruleset) for length in (SHORT, LONG)]
    for task in (opening, catching_up, posting, moving):
        works = []
        for fight, client in fights:
            fight = cast.fresh(fight)
            with work_done() as work:
                task(fight, client)
            works.append(work)
        short, long = works
        assert long.queries == short.queries, task.__name__
        assert long.steps <= 1.2 * short.steps, task.__name__

"""Keeping the index up with the log. Whatever is too much for one short transaction goes to the backlog."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.db import transaction

from accounts.models import Player
from fights.community.search import readers, texts
from fights.community.search.models import IndexedFight, IndexedPost
from fights.community.search.words import terms_of
from fights.core.access import fights_of
from fights.core.following import Follower
from fights.core.loading import load_fight
from fights.models import Fight, Post
from runtime.rows import has_rows

MOST_POSTS, MOST_CHARACTERS = 100, 40_000  # at a time, since the fight is locked meanwhile
REST_SECONDS = 0.05  # between pieces of the backlog, so that players get the processor and SQLite's lock
MOST_SPARRING = 5  # fights that are indexed while their player waits


def index(fight: Fight) -> None:
    """The caller holds the fight's lock."""
    row = IndexedFight.objects.select_for_update().filter(pk=fight.pk).first() or IndexedFight(fight=fight)
    if row.version == fight.version and not row.is_behind:
        return
    may_find = " ".join(readers.of_fight(fight))
    if may_find != row.readers:
        row.readers, row.change, row.is_behind = may_find, 0, True
    if row.is_behind or row.version < fight.setup_version:
        row.terms = _terms(texts.of_fight(fight), may_find)
    posts, is_all = _next_posts(fight, after=row.change)
    IndexedPost.objects.bulk_create(
        [IndexedPost(pk=post.pk, terms=_terms(texts.of_post(post), may_find)) for post in posts],
        update_conflicts=True,
        unique_fields=["post"],
        update_fields=["terms"],
    )
    row.change = max((post.change for post in posts), default=row.change)
    row.version, row.is_behind = fight.version, not is_all
    row.save()


FOLLOWER = Follower("search", lambda fight, change: index(fight))


def catch_up_for(reader: object) -> None:
    """So that what was posted a moment ago is found. Sparring has no followers, and is indexed only here."""
    FOLLOWER.catch_up()
    if isinstance(reader, Player):
        sparring = Fight.objects.filter(pk__in=reader.seats.values("fight"), is_sparring=True).order_by("-pk")
        behind = [pk for pk, now, then in sparring.values_list("pk", "version", "indexed__version") if now != then]
        for fight_id in behind[:MOST_SPARRING]:
            _lock_and_index(fight_id)
        add_to_backlog(behind[MOST_SPARRING:])


def follow_new_name(player: Player, **signal: Any) -> None:
    add_to_backlog(fights_of(player).values_list("pk", flat=True))


def add_to_backlog(fight_ids: Iterable[int]) -> None:
    behind = [IndexedFight(pk=each) for each in fight_ids]
    IndexedFight.objects.bulk_create(
        behind, update_conflicts=True, unique_fields=["fight"], update_fields=["is_behind"]
    )


def has_backlog() -> bool:
    return has_rows(IndexedFight, "is_behind")


def work_on_backlog() -> None:
    """The background job. It stops after a second, or it would keep the server from shutting down."""
    enough = time.monotonic() + 1
    while time.monotonic() < enough and has_backlog():
        index_some_backlog()
        time.sleep(REST_SECONDS)


def index_some_backlog() -> None:
    """The newest fights come first."""
    if fight_id := IndexedFight.objects.filter(is_behind=True).values_list("pk", flat=True).order_by("-pk").first():
        _lock_and_index(fight_id)


def _lock_and_index(fight_id: int) -> None:
    with suppress(Fight.DoesNotExist), transaction.atomic():
        index(load_fight(fight_id, lock=True))


def _next_posts(fight: Fight, *, after: int) -> tuple[list[Post], bool]:
    """And whether those are all. They are in the order of their ids, which SQLite indexes much the fastest."""
    changed = fight.posts.filter(change__gt=after).order_by("change").only("change", *texts.POST_COLUMNS)
    found = list(changed[:MOST_POSTS]) if after < fight.last_change else []
    taken, size = [], 0
    for post in found:
        taken.append(post)
        if (size := size + len(post.text) + len(post.telling)) > MOST_CHARACTERS:
            break
    return sorted(taken, key=lambda post: post.pk), len(taken) == len(found) < MOST_POSTS


def _terms(written: list[str], may_find: str) -> str:
    return " ".join([*terms_of(written), *may_find.split()])

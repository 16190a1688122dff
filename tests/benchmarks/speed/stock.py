"""Fills a site by playing a few fights and copying their rows.

Only the first release runs this, in its `riposte shell`, so the imports are that release's. Later code migrates a copy.
"""

import copy
import json
from datetime import timedelta
from itertools import count
from uuid import uuid4

from django.apps import apps
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from accounts.links import new_secret
from accounts.models import Player
from characters.models import Character
from fights.api.tokens import issue_token
from fights.models import Fight, Post, Seat
from tests import cast

Chapter, Notice = apps.get_model("profiles.Chapter"), apps.get_model("notices.Notice")

ATTACK = {"action": "attack"}
ENDLESS_HP = 1_000_000  # so that no fight ends while it is being measured
DEAREST_MOVE = 20  # EP
POSTS_A_FIGHT = 50
CHAPTERS = 10

numbers = count(1)


def played(posts, text, last_move=ATTACK):
    fight = cast.begun(cast.guest("Ada"), cast.guest("Ben"), ruleset="ego", first=0)
    for fighter in fight.state["fighters"]:
        fighter["hp"] = fighter["max_hp"] = ENDLESS_HP
        fighter["ep"] = DEAREST_MOVE
    Fight.objects.filter(pk=fight.pk).update(state=fight.state, watch_secret=new_secret())
    for number in range(min(posts, POSTS_A_FIGHT)):
        cast.post(fight, number % 2, last_move if number == posts - 1 else ATTACK, f"{text}{number}")
    real = list(fight.posts.all())
    Post.objects.bulk_create(
        like(real[(number - 1) % len(real)], number=number, change=number, moves=number, key=f"copy-{number}")
        for number in range(len(real) + 1, posts + 1)
    )
    Fight.objects.filter(pk=fight.pk).update(moves=posts, last_number=posts, last_change=posts)
    fight.seats.update(read_up_to=posts)
    return cast.fresh(fight)


def like(row, **changes):
    made = copy.copy(row)
    for name, value in {"pk": None, **changes}.items():
        setattr(made, name, value)
    return made


def newcomers(how_many, seat):
    """A fighter for each of so many new players, all like the one in this seat."""
    players = Player.objects.bulk_create(
        like(seat.player, username=new_secret(), resume_secret=new_secret(), name=f"Player {next(numbers)}")
        for _ in range(how_many)
    )
    return Character.objects.bulk_create(like(seat.character, owner=player) for player in players)


def session_of(player):
    login = {SESSION_KEY: str(player.pk), HASH_SESSION_KEY: player.get_session_auth_hash()}
    login[BACKEND_SESSION_KEY] = "allauth.account.auth_backends.AuthenticationBackend"
    expiry = timezone.now() + timedelta(days=365)
    return Session.objects.create(pk=uuid4().hex, session_data=SessionStore().encode(login), expire_date=expiry).pk


def copies(plans):
    """A fight for each (original, fighters, changes), with the original's posts and a notice for each player."""
    fights = Fight.objects.bulk_create(
        like(
            original,
            title=f"The bridge {next(numbers)}",
            seed=uuid4().hex * 2,
            invite_secret=original.invite_secret and new_secret(),
            watch_secret=original.watch_secret and new_secret(),
            **changes,
        )
        for original, _, changes in plans
    )
    seats = Seat.objects.bulk_create(
        like(seat, fight=fight, character=fighter, player=fighter and fighter.owner)
        for fight, (original, fighters, _) in zip(fights, plans, strict=True)
        for seat, fighter in zip(original.cast, fighters, strict=True)
    )
    Notice.objects.bulk_create(
        Notice(
            player=seat.player,
            fight=seat.fight,
            kind="turn",
            text="It is your turn.",
            path=seat.fight.get_absolute_url(),
            once=new_secret(),
            addressed=True,
            read_at=None if seat.owes else timezone.now(),
        )
        for seat in seats
        if seat.player
    )
    copy_posts([(original.pk, fight.pk) for fight, (original, _, _) in zip(fights, plans, strict=True)])
    return fights


def copy_posts(pairs):
    own = {"fight_id": "seat.fight_id", "seat_id": "seat.id", "author_id": "seat.player_id", "teller_id": "teller.id"}
    columns = {each.column: f'post."{each.column}"' for each in Post._meta.fields if not each.primary_key} | own
    statement = f"""
        INSERT INTO fights_post ({", ".join(f'"{name}"' for name in columns)})
        SELECT {", ".join(columns.values())} FROM fights_post post
        JOIN fights_seat its_seat ON its_seat.id = post.seat_id
        JOIN fights_seat seat ON seat.fight_id = %s AND seat.number = its_seat.number
        LEFT JOIN fights_seat its_teller ON its_teller.id = post.teller_id
        LEFT JOIN fights_seat teller ON teller.fight_id = seat.fight_id AND teller.number = its_teller.number
        WHERE post.fight_id = %s ORDER BY post.number
    """
    with connection.cursor() as cursor:
        cursor.executemany(statement, [(made, original) for original, made in pairs])


def tables(groups):
    """For each name's (how many, posts, text), live fights in which nobody has two seats."""
    made = {}
    for name, (how_many, posts, text) in groups.items():
        original = played(posts, text)
        pairs = list(zip(*(newcomers(how_many, seat) for seat in original.cast), strict=True))
        fights = copies([(original, pair, {}) for pair in pairs])
        made[name] = [
            {"pk": fight.pk, "secret": fight.watch_secret, "sessions": [session_of(each.owner) for each in pair]}
            for fight, pair in zip(fights, pairs, strict=True)
        ]
    return made


def community(fights, text):
    """Half as many players as fights, and one of them in a tenth of the fights. About one fight in nine is live."""
    live, over = played(POSTS_A_FIGHT, text), played(POSTS_A_FIGHT, text, last_move={"action": "concede"})
    offer = cast.fresh(cast.challenge(cast.guest("Cleo"), "ego"))
    favourite, *others = newcomers(fights // 2, live.cast[0])
    veteran = favourite.owner
    spares = Character.objects.bulk_create(like(favourite, name=f"Spare {n}") for n in range(fights // 200 or 1))

    plans = []
    for number in range(fights):
        pair = [others[number % len(others)], others[(number + 1 + number // len(others)) % len(others)]]
        if number % 10 == 0:
            pair[0] = spares[number // 40 % len(spares)] if number % 40 == 10 else favourite
        plans.append((over if number % 9 else live, pair, {"is_listed": number % 3 != 1}))
    plans += [(offer, [fighter, None], {"in_lobby": True}) for fighter in others[::10]]
    own = copies(plans)[:fights:10]
    Seat.objects.update(agrees_to_listing=False)
    Seat.objects.filter(fight__is_listed=True).update(agrees_to_listing=True)
    Fight.objects.update(updated_at=timezone.now() - timedelta(seconds=1) * (len(plans) - F("pk")))
    story = uuid4()
    Chapter.objects.bulk_create(Chapter(fight=fight, story=story) for fight in own[:CHAPTERS])
    return {
        "session": session_of(veteran),
        "stranger's session": session_of(others[len(others) // 2].owner),
        "player": veteran.pk,
        "fighter": favourite.pk,
        "fight": own[0].pk,
        "secret": own[0].watch_secret,
        "opponent": others[0].owner.name,
        "token": issue_token(player=veteran, name="Benchmark"),
        "posts": Post.objects.count(),
    }


def main(order):
    kind, arguments = json.loads(order.read_text())
    call_command("migrate", verbosity=0)
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        # A stock that fails is thrown away, so it needs neither a journal nor its keys checked.
        quickly = ["PRAGMA journal_mode=OFF", "PRAGMA synchronous=OFF", "PRAGMA foreign_keys=OFF"]
        for statement in quickly if is_sqlite else ["SET session_replication_role = replica"]:
            cursor.execute(statement)
        with transaction.atomic():
            facts = {"tables": tables, "community": community}[kind](**arguments)
        cursor.execute("PRAGMA journal_mode=WAL" if is_sqlite else "VACUUM ANALYZE")
    order.with_name("facts.json").write_text(json.dumps(facts, indent=1))

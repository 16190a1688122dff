"""Players, fighters and fights for tests to start from."""

from itertools import count
from random import Random

from bs4 import BeautifulSoup
from django.test import Client

from accounts.guests import create_guest
from accounts.models import Player
from characters.roster import adopt, ready_made
from fights.community.moderation import reports
from fights.community.moderation.staff import make_moderator
from fights.core import challenges, posting
from fights.live.news import FrameRenderer, Place
from fights.models import Fight
from rulebooks import lookup
from rulesets.random_play import random_move

ATTACK = {"action": "attack", "attribute": "strength"}
RESIST = {"action": "resist", "attribute": "agility"}

keys = (f"key-{number}" for number in count())


def guest(name):
    """A player, with a logged-in `client`."""
    player = create_guest(name=name)
    player.client = Client()
    player.client.force_login(player)
    return player


def member(username="member", **columns):
    """A player with an account, and a logged-in `client`."""
    player = Player.objects.create_user(username, password="a long password", name=username.capitalize(), **columns)
    player.client = Client()
    player.client.force_login(player)
    return player


def host(username="hana"):
    return member(username, is_staff=True, is_superuser=True)


def moderator(username="mo"):
    make_moderator(player := member(username))
    player.refresh_from_db()
    return player


def fighter(player, ruleset="d20", index=0):
    models = ready_made(lookup.find(ruleset))
    return adopt(character=models[index % len(models)], player=player)


def challenge(player, ruleset="d20", sides=(0, 1), **options):
    character = fighter(player, ruleset)
    return challenges.create_challenge(character=character, title="The bridge", options=options, sides=sides)


def begun(*players, ruleset="d20", sides=(0, 1), **options):
    """A fight with these players in its seats, in order."""
    fight = challenge(players[0], ruleset, sides, **options)
    for seat, player in enumerate(players[1:], 1):
        fight = challenges.join(fight_id=fight.pk, character=fighter(player, ruleset, seat), seat=seat)
    return fight


def fresh(fight):
    return Fight.objects.get(pk=fight.pk)


def post(fight, seat, move=None, text="", **how):
    fight = fresh(fight)
    how = {"key": next(keys), "seen": fight.moves, "player": fight.cast[seat].player, **how}
    made, _ = posting.submit(fight_id=fight.pk, seat=seat, text=text, move=move, **how)
    return made


def mark(fight, judge, *marks, text=""):
    """Under the `judged` starter, gives each seat that mark under every heading."""
    move = {"marks": [dict.fromkeys(("tactics", "writing", "fair_play"), each) for each in marks]}
    how = {"key": next(keys), "seen": fresh(fight).moves, "text": text, "move": move}
    return posting.submit(fight_id=fight.pk, player=judge, seat=None, **how)[0]


def file_report(*, post, **report):
    return reports.file(reports.of_post(post), **report)


def play_at_random(fight, moves=400, seed=0):
    """Plays until there is a result, or for that many moves."""
    random = Random(seed)
    for number in range(moves):
        fight = fresh(fight)
        if fight.has_ended:
            break
        seat = random.choice(fight.seats_owing)
        post(fight, seat, random_move(fight.rules, fight.current_state, seat, random), f"Move number {number}.")
    return fresh(fight)


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def inputs(form):
    """What a browser would send for a form that was left as it came."""
    values = {}
    for each in form.select("input[name]:not([disabled], [type=file]), textarea[name], select[name]"):
        if each.name == "textarea":
            value = each.text.removeprefix("\n")
        elif each.name == "select":
            value = (each.select_one("[selected]") or each.option)["value"]
        elif each.get("type") in ("radio", "checkbox") and not each.has_attr("checked"):
            continue
        else:
            value = each.get("value", "on" if each.get("type") == "checkbox" else "")
        values.setdefault(each["name"], []).append(value)
    return values


def news(fight, after):
    """The frame for a page that has had that change."""
    return FrameRenderer.since(fight, after).frame(Place(after))

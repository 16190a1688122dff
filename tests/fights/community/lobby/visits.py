"""Challenges to start from, and what a reader finds in the lists."""

from fights.core import challenges
from tests import cast


def offer(player, title="The bridge", ruleset="d20", **terms):
    """A challenge, in the lobby unless `terms` say otherwise."""
    terms = {"in_lobby": True, **terms}
    return challenges.create_challenge(character=cast.fighter(player, ruleset), title=title, **terms)


def take_up(fight, player, **how):
    return challenges.join(fight_id=fight.pk, character=cast.fighter(player, fight.ruleset, 1), **how)


def public(first, second, title="The bridge", **terms):
    return take_up(offer(first, title, agrees_to_listing=True, **terms), second, agrees_to_listing=True)


def listed(client, path="/lobby/"):
    return [title.text for title in cast.soup(client.get(path)).select("#listing li strong")]


def watchable(client):
    return listed(client, "/lobby/watch/")


def form_at(client, path, **changes):
    return cast.inputs(cast.soup(client.get(path)).select_one("main form")) | changes


def send_challenge(player, path="/challenge/d20/", **changes):
    return player.client.post(path, form_at(player.client, path, title="The bridge", **changes))


def complaint(response):
    return " ".join(each.text.strip() for each in cast.soup(response).select(".error") if each.text.strip())

"""The one way to make a notice."""

import re
from collections.abc import Iterable

from allauth.socialaccount.models import SocialAccount
from django.utils.text import Truncator

from accounts.models import Player
from fights.community.notices.models import LONGEST_PATH, LONGEST_TEXT, Kind, Notice
from fights.models import Fight

SECRETLESS_PATH = re.compile(r"/(?![/\\]|(invite|join|referee|judge|bracket|panel|watch|resume)/)[!-~]*")


def notify(
    *, players: Iterable[Player | None], fight: Fight | None, kind: str, text: str, path: str, once: str
) -> None:
    """Writes a notice for each player, in the caller's transaction. Nothing is sent until later.

    `text` is a plain sentence, with names in place of seat marks, and none of anyone's prose. A player who has had
    a notice of this kind, for this fight, with this `once`, gets no other.
    """
    if len(path) > LONGEST_PATH or not SECRETLESS_PATH.fullmatch(path):
        raise ValueError("A notice links to a short path on this site, with no secret in it.")
    text = Truncator(" ".join(text.split())).chars(LONGEST_TEXT)[:LONGEST_TEXT]
    once = f"{kind}:{fight.pk if fight else ''}:{once}"
    notices = [
        Notice(player=player, fight=fight, kind=Kind(kind), text=text, path=path, once=once)
        for player in players
        if player and is_a_person(player)
    ]
    Notice.objects.bulk_create(notices, ignore_conflicts=True)


def is_a_person(player: Player) -> bool:
    """A program's account, like a closed one, has no way to log in."""
    has_a_way_in = player.is_guest or player.has_usable_password() or SocialAccount.objects.filter(user=player).exists()
    return player.is_active and has_a_way_in

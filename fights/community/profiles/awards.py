"""Scars, titles, ranks and points."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from characters.models import Persona
from fights.community.lobby.public import public_fights
from fights.community.profiles.agreements import can_have_awards
from fights.community.profiles.models import Award, AwardKind
from fights.community.profiles.visibility import own_fights
from fights.core.changes import Refused, locked_fight
from fights.models import Fight, Outcome, Seat


def give(*, seat: Seat, kind: AwardKind, text: str, points: int | None = None, is_public: bool = False) -> Award:
    """On the site's own authority, as for a champion's title. The same again is still one."""
    with locked_fight(seat.fight_id) as fight:
        terms = {"seat": seat, "kind": kind, "text": text, "points": points, "outcome": Outcome.AGREED}
        return fight.awards.filter(**terms).first() or fight.awards.create(**terms, is_public=is_public)


def take_away(*, award: Award, player: Player) -> None:
    with locked_fight(award.fight_id) as fight:
        if player != award.seat.player and not fight.is_ruled_by(player):
            raise Refused("Only the referee, or its fighter's player, can take an award away.")
        fight.awards.filter(pk=award.pk, outcome=Outcome.AGREED).update(outcome=Outcome.WITHDRAWN)


def set_public(*, award: Award, player: Player, is_public: bool) -> None:
    if player != award.seat.player:
        raise Refused("That is for its fighter's player to decide.")
    Award.objects.filter(pk=award.pk).update(is_public=is_public)


def given_in(fight: Fight) -> list[Award]:
    return list(fight.awards.filter(outcome=Outcome.AGREED).select_related("seat")) if can_have_awards(fight) else []


def awards_of(persona: Persona, reader: object) -> QuerySet[Award]:
    """Those that the reader may see, the latest first. `is_own` and `is_listed` say how they can open its fight."""
    given = Award.objects.filter(seat__character__persona=persona, outcome=Outcome.AGREED)
    found = given.annotate(
        is_own=Exists(own_fights(reader).filter(pk=OuterRef("fight"))),
        is_listed=Exists(public_fights(reader).filter(pk=OuterRef("fight"))),
    )
    return found.filter(Q(is_public=True) | Q(is_own=True) | Q(is_listed=True)).order_by("-pk")

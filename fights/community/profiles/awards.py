"""Scars, titles, ranks and points."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from characters.models import Persona
from fights.community.lobby.public import public_fights
from fights.community.profiles.models import Award, AwardKind
from fights.community.profiles.visibility import own_fights
from fights.core.changes import locked_fight
from fights.models import Outcome, Seat


def give(*, seat: Seat, kind: AwardKind, text: str, points: int | None = None, is_public: bool = False) -> Award:
    """On the site's own authority, as for a champion's title. The same again is still one."""
    with locked_fight(seat.fight_id) as fight:
        terms = {"seat": seat, "kind": kind, "text": text, "points": points, "outcome": Outcome.AGREED}
        return fight.awards.filter(**terms).first() or fight.awards.create(**terms, is_public=is_public)


def awards_of(persona: Persona, reader: object) -> QuerySet[Award]:
    """Those that the reader may see, the latest first. `is_own` and `is_listed` say how they can open its fight."""
    given = Award.objects.filter(seat__character__persona=persona, outcome=Outcome.AGREED)
    found = given.annotate(
        is_own=Exists(own_fights(reader).filter(pk=OuterRef("fight"))),
        is_listed=Exists(public_fights(reader).filter(pk=OuterRef("fight"))),
    )
    return found.filter(Q(is_public=True) | Q(is_own=True) | Q(is_listed=True)).order_by("-pk")

"""Fights that tell one story. A link opens nothing: a reader is shown only chapters that they could find anyway."""

from dataclasses import dataclass
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from fights.community.lobby.public import public_fights
from fights.community.profiles.models import Chapter
from fights.community.profiles.visibility import own_fights
from fights.core.access import fights_run_by
from fights.core.changes import Refused
from fights.models import Fight, Phase

MOST_CHAPTERS = 100


@dataclass
class Entry:
    number: int
    title: str
    address: str
    fight_id: int


@dataclass
class Contents:
    """A story as one reader finds it. The numbers leave no gap where a private chapter is."""

    entries: list[Entry]
    current: Entry

    @property
    def previous(self) -> Entry | None:
        return self.entries[self.current.number - 2] if self.current.number > 1 else None

    @property
    def next(self) -> Entry | None:
        return self.entries[self.current.number] if self.current.number < len(self.entries) else None


def other_chapters(fight: Fight) -> QuerySet[Fight]:
    story = Chapter.objects.filter(fight=fight).values("story")
    return Fight.objects.filter(chapter__story__in=story).exclude(pk=fight.pk).exclude(phase=Phase.CALLED_OFF)


def contents(fight: Fight, reader: object) -> Contents | None:
    """None if the reader can open no chapter but this one."""
    titles = dict(other_chapters(fight).values_list("pk", "title"))
    if not titles:
        return None
    public = public_fights(reader).filter(pk__in=titles).only("watch_secret")
    addresses = {each.pk: each.watch_path for each in public}
    addresses |= {each.pk: each.get_absolute_url() for each in own_fights(reader).filter(pk__in=titles).only("pk")}
    if not addresses:
        return None
    titles[fight.pk], addresses[fight.pk] = fight.title, ""
    entries = {pk: Entry(number, titles[pk], addresses[pk], pk) for number, pk in enumerate(sorted(addresses), 1)}
    return Contents(list(entries.values()), entries[fight.pk])


def readable_chapters(fight: Fight, reader: object) -> list[Fight]:
    """In order, with this one among them."""
    if not (story := contents(fight, reader)):
        return [fight]
    return list(Fight.objects.filter(pk__in=[each.fight_id for each in story.entries]).order_by("pk"))


def linkable(fight: Fight, player: Player) -> QuerySet[Fight]:
    """The player's fights that are not in this one's story yet, the latest first."""
    others = fights_run_by(player).filter(is_sparring=False).exclude(phase=Phase.CALLED_OFF).exclude(pk=fight.pk)
    return others.exclude(pk__in=other_chapters(fight)).order_by("-pk")


@transaction.atomic
def link(*, fight_id: int, other_id: int, player: Player) -> None:
    """Makes two fights chapters of one story. If either is in a story already, the other joins it."""
    own = fights_run_by(player).exclude(phase=Phase.CALLED_OFF)
    pair = list(own.filter(pk__in=(fight_id, other_id)).order_by("pk").select_for_update())
    if len(pair) != 2:
        raise Refused("Choose another fight of your own. Neither can have been called off.")
    settled, newcomer = pair if other_chapters(pair[0]).exists() else reversed(pair)
    if other_chapters(settled).contains(newcomer):
        return
    if other_chapters(newcomer).exists():
        raise Refused("These two are chapters of different stories. Take one out of its story first.")
    if other_chapters(settled).count() + 1 >= MOST_CHAPTERS:
        raise Refused(f"A story can have {MOST_CHAPTERS} chapters at most.")
    chapter, _ = Chapter.objects.get_or_create(fight=settled, defaults={"story": uuid4()})
    Chapter.objects.update_or_create(fight=newcomer, defaults={"story": chapter.story})


def unlink(*, fight_id: int, player: Player) -> None:
    """Takes one fight out. The rest of its story stays together."""
    Chapter.objects.filter(fight__in=fights_run_by(player).filter(pk=fight_id)).delete()

"""The spectators' chat. Whoever can read the fight can speak in it, and those who run the fight look after it."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from fights.community.audience.changes import check_welcome, locked_audience
from fights.community.audience.models import Chat, ChatLine
from fights.core.admission import kept_from
from fights.core.changes import Refused
from fights.models import Fight
from runtime.limits import Limit

RECENT = 50


def say(*, fight_id: int, player: Player, key: str, text: str) -> None:
    Limit.CHAT.spend(player.pk)
    with locked_audience(fight_id) as fight:
        check_welcome(fight, player)
        if is_closed(fight):
            raise Refused("The players have closed the chat.")
        if not player.chat_lines.filter(fight=fight, key=key, text=text).exists():
            fight.chat_lines.create(number=fight.audience_version, author=player, key=key, text=text)


def set_closed(*, fight_id: int, closed: bool) -> None:
    with locked_audience(fight_id) as fight:
        Chat.objects.update_or_create(fight=fight, defaults={"is_closed": closed})


def clear(*, fight_id: int) -> None:
    with locked_audience(fight_id) as fight:
        take_down(fight, fight.chat_lines.all())


def remove(line: ChatLine) -> None:
    with locked_audience(line.fight_id) as fight:
        take_down(fight, fight.chat_lines.filter(pk=line.pk))


def reword(*, fight_id: int, number: int, text: str) -> None:
    """For a host who hides a line, or shows it again."""
    with locked_audience(fight_id) as fight:
        fight.chat_lines.filter(number=number).update(text=text)
        redraw(fight)


def take_down(fight: Fight, lines: QuerySet[ChatLine]) -> None:
    """A line that was reported is kept for the host, or its writer could erase the evidence."""
    lines.filter(reports=None).delete()
    lines.update(is_removed=True)
    redraw(fight)


def redraw(fight: Fight) -> None:
    """For the fight that `locked_audience` gave. Every page is sent the chat afresh."""
    Chat.objects.update_or_create(fight=fight, defaults={"redrawn_at": fight.audience_version})


def redraw_where_heard(player: Player, **signal: Any) -> None:
    for fight_id in sorted(set(player.chat_lines.values_list("fight", flat=True))):
        with locked_audience(fight_id) as fight:
            redraw(fight)


def is_closed(fight: Fight) -> bool:
    return bool(fight.audience_version) and Chat.objects.filter(fight=fight, is_closed=True).exists()


def lines_of(fight: Fight) -> QuerySet[ChatLine]:
    """The latest first."""
    lines = fight.chat_lines.filter(is_removed=False, number__lte=fight.audience_version)
    return lines.select_related("author").order_by("-number")


def recent(fight: Fight, reader: object, *, before: int | None = None) -> tuple[list[ChatLine], int | None]:
    """The latest lines that are not across a block, and a `before` for earlier ones if there may be any."""
    if not fight.audience_version:
        return [], None
    lines = list(lines_of(fight).filter(number__lt=before or fight.audience_version + 1)[:RECENT])
    unheard = set(kept_from(reader)) if lines and isinstance(reader, Player) else set()
    shown = [line for line in reversed(lines) if line.author_id not in unheard]
    return shown, lines[-1].number if len(lines) == RECENT else None

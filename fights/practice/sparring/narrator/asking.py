"""Asking the model without waiting on it.

The partner notes its question as a `Narration`, and goes on to other fights. A thread asks, and can write only in
that row. The partner comes back when the row is filled or its time is up, and posts as it always does. So a thread
that hangs, or a process that dies, costs nothing but the model's words.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Thread

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from fights.models import Fight, Narration, Nudge
from fights.practice.sparring.narrator.briefing import Messages, names_in
from fights.practice.sparring.narrator.server import NoWords, complete
from fights.practice.sparring.narrator.styles import LENGTHS, is_narrated
from fights.practice.sparring.narrator.tidying import tidied

logger = logging.getLogger(__name__)

MOST_AT_ONCE, MOST_AT_ONCE_EACH = 8, 2  # past these nobody queues: the phrase bank answers
REST = timedelta(minutes=1)  # after a wait in vain, since one turn can be several posts


class StillWriting(Exception):
    def __init__(self, until: datetime) -> None:
        self.until = until


def words_for(fight: Fight, key: str, briefing: Callable[[], Messages]) -> str:
    """The model's words for the post with that key, or none. Raises `StillWriting` until that is known."""
    if not is_narrated(fight):
        return ""
    narration = fight.narrations.filter(key=key).first()
    if narration is None:
        if not _may_ask(fight):
            return ""
        narration = _ask(fight, key, briefing())
    if narration.is_awaited:
        raise StillWriting(narration.due_at)
    return narration.text


def has_reached_cap(fight: Fight) -> bool:
    return bool(_of_its_player(fight).filter(asked_at__gte=_midnight()).count() >= settings.NARRATOR_DAILY_POSTS)


def _may_ask(fight: Fight) -> bool:
    now = timezone.now()
    awaited = Narration.objects.filter(has_ended=False, due_at__gt=now)
    theirs = _of_its_player(fight).filter(has_ended=False)
    return not (
        has_reached_cap(fight)
        or awaited.count() >= MOST_AT_ONCE
        or theirs.filter(due_at__gt=now).count() >= MOST_AT_ONCE_EACH
        or theirs.filter(due_at__range=(now - REST, now)).exists()
    )


def _ask(fight: Fight, key: str, messages: Messages) -> Narration:
    Narration.objects.filter(due_at__lt=_midnight() - REST).delete()
    due_at = timezone.now() + timedelta(seconds=settings.NARRATOR_SECONDS)
    narration, is_new = fight.narrations.get_or_create(key=key, defaults={"due_at": due_at})
    if is_new:  # or another process has just asked
        Thread(target=_fill, args=(fight, narration.pk, messages), name="narrator", daemon=True).start()
    return narration


def _fill(fight: Fight, narration_id: int, messages: Messages) -> None:
    length, text = LENGTHS[fight.narrator_length], ""
    try:
        reply, sent = complete(messages, length.most_tokens), " ".join(each["content"] for each in messages)
        text = tidied(reply, longest=length.most_characters, names=names_in(fight), briefing=sent)
    except NoWords as why:
        logger.warning("The narrator wrote nothing for fight %s: %s", fight.pk, why)
    except Exception:
        logger.exception("The narrator failed in fight %s", fight.pk)
    try:
        if Narration.objects.filter(pk=narration_id, due_at__gt=timezone.now()).update(text=text, has_ended=True):
            Nudge.objects.filter(fight=fight).update(due_at=timezone.now())
    except Exception:
        logger.exception("The narrator's words for fight %s were lost", fight.pk)
    finally:
        connection.close()


def _of_its_player(fight: Fight) -> QuerySet[Narration]:
    return Narration.objects.filter(fight__seats__number=0, fight__seats__player=fight.cast[0].player_id)


def _midnight() -> datetime:
    return timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)

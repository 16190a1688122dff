"""New challenges and results. Only what a stranger could find in the lobby is told, so never a mature fight."""

from datetime import timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from fights.community.lobby.public import open_challenges, public_fights
from fights.community.notices.announcing.messages import Message, News, embed
from fights.community.notices.announcing.outbox import announce
from fights.community.notices.models import Announcement, Purpose, Webhook
from fights.models import Change, Ending, Fight, Phase
from rulesets.words import named

MOST_CHALLENGES_AN_HOUR = 5  # of one player, who could otherwise fill the channel


def follow(fight: Fight, change: Change) -> None:
    if change.went_public and fight.in_lobby and fight.phase == Phase.OPEN and not _is_one_of_many(fight):
        announce(Purpose.CHALLENGES, fight.pk)
    if change.phase == Phase.OVER and fight.is_listed and (change.went_public or change.phase_before != Phase.OVER):
        announce(Purpose.RESULTS, fight.pk)


def write_challenge(announcement: Announcement, webhook: Webhook) -> Message | None:
    if not (fight := open_challenges(None).filter(pk=announcement.subject).first()):
        return None
    who = f"Refereed by {fight.host}" if fight.host == fight.referee else f"{fight.cast[0]}, played by {fight.host}"
    terms = f"{fight.ruleset_name} · {f'{fight.get_pace_display()} a turn' if fight.pace else 'No clock'}"
    lines = [f"A new challenge. {fight.headline}.", who, terms, _content_note(fight)]
    for_strangers = News("A new challenge waits in the lobby", reverse("lobby"))
    return embed(webhook, News(fight.title, fight.invite_path, lines), for_strangers=for_strangers)


def write_result(announcement: Announcement, webhook: Webhook) -> Message | None:
    """Why a fight was stopped is its players' business. A result is a spoiler, for those who mean to read it."""
    fight = public_fights(None).filter(pk=announcement.subject, phase=Phase.OVER).first()
    if not fight or any(seat.ending in (Ending.STOPPED, Ending.STOPPED_IT) for seat in fight.cast):
        return None
    news = News(
        fight.title, fight.watch_path, [fight.summary, _content_note(fight)], named(fight.headline, fight.names)
    )
    return embed(webhook, news, for_strangers=News("A fight has finished", reverse("public_fights")))


def _content_note(fight: Fight) -> str:
    return fight.content_note and f"Content note: {fight.content_note}"


def _is_one_of_many(fight: Fight) -> bool:
    lately = Announcement.objects.filter(purpose=Purpose.CHALLENGES, created_at__gt=timezone.now() - timedelta(hours=1))
    theirs = Q(seats__number=0, seats__player=fight.host) | Q(referee=fight.host)
    return Fight.objects.filter(theirs, pk__in=lately.values("subject")).distinct().count() >= MOST_CHALLENGES_AN_HOUR

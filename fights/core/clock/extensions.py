"""The two ways in which a deadline moves later."""

from datetime import timedelta

from django.utils import timezone

from fights.models import Fight, Proposal


def give_more_time(fight: Fight) -> None:
    now = timezone.now()
    fight.extend_clock(max(now, fight.deadline or now) + timedelta(minutes=fight.pace))


def give_back_the_wait(fight: Fight, declined: Proposal) -> None:
    """A player who waited for an answer loses no time by it.

    Only a turn's first proposal also earns a whole turn to move in, or one could stall for ever by asking again.
    """
    asked = declined.post
    if not fight.deadline or asked.author_id not in fight.awaited or asked.created_at > fight.deadline:
        return
    now = timezone.now()
    is_the_first = not fight.proposals.filter(post__moves=asked.moves, pk__lt=declined.pk).exists()
    at_least = now + timedelta(minutes=fight.pace if is_the_first else 0)
    fight.extend_clock(max(at_least, fight.deadline + (now - asked.created_at)))

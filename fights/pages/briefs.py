"""The line above the composer, which says what this post is for. It may hold seat marks."""

from accounts.models import Player
from fights.core import word_limits
from fights.models import Fight, Phase, Seat
from rulesets.status import Duty
from rulesets.words import listed, who


def brief_for(fight: Fight, player: Player, seat: Seat | None, duty: Duty | None) -> str:
    if duty:
        length = word_limits.wanted(duty)
        return f"{duty.brief} It takes {length}." if length else duty.brief
    if (judge := fight.judge_of(player)) and player.pk != fight.referee_id:
        return f"You are {judge}. {fight.headline}. What you write here is for everyone to read."
    if seat is None:
        return "You are the referee. What you write here is narration, for everyone to read."
    if fight.phase == Phase.OVER:
        return _after_the_result(fight, seat.number)
    if fight.phase == Phase.CALLED_OFF:
        return "This fight was called off. You can still post in character."
    return f"{fight.headline}. Meanwhile, you can post in character."


def _after_the_result(fight: Fight, seat: int) -> str:
    result = fight.standing.result
    closing = fight.posts.filter(moves=fight.moves, move__isnull=True).order_by()
    have_closed = set(closing.values_list("seat__number", flat=True))
    if seat in have_closed:
        return "Your ending is written. Add to it whenever you like."
    if result.stage == seat:
        return "The stage is yours: write the blow that ended it."
    if seat in result.winners:
        return "You won. Write how it ends."
    if result.winners and not have_closed.intersection(result.winners):
        return f"The ending is for {listed(map(who, result.winners))} to write first. Your closing post follows."
    return "The fight is over. Write your closing post."

"""What one result does to two competitors. It saves nothing."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from fights.community.seasons.models import Result

MOST_ALIKE = 3  # of one player's wins over one opponent in a season, and of their draws
FIGHTS_TO_SETTLE, OPPONENTS_TO_SETTLE = 5, 3
FIRST_RATING, RATING_SCALE = 1000, 40  # OpenSkill's own figure starts at 0, and seldom passes 30
TALLY = ("mu", "sigma", "rating", "is_provisional", "won", "drawn", "lost", "streak", "best_streak", "opponents")

MODEL = PlackettLuce()


def count(result: Result, earlier: Sequence[Result]) -> None:
    """`earlier` are the results between the same two that have counted."""
    alike = [r for r in earlier if r.is_draw == result.is_draw and (r.is_draw or r.winner_id == result.winner_id)]
    result.counts = not result.is_void and len(alike) < MOST_ALIKE
    if not result.counts:
        return
    both = winner, loser = result.winner, result.loser
    before = [[MODEL.rating(each.mu, each.sigma)] for each in both]
    for each, [after] in zip(both, MODEL.rate(before, ranks=[1, 1 if result.is_draw else 2]), strict=True):
        each.mu, each.sigma = after.mu, after.sigma
        each.rating = FIRST_RATING + round(RATING_SCALE * after.ordinal())
        each.opponents += not earlier
        each.drawn += result.is_draw
        each.won += each is winner and not result.is_draw
        each.lost += each is loser and not result.is_draw
        each.streak = each.streak + 1 if each is winner and not result.is_draw else 0
        each.best_streak = max(each.best_streak, each.streak)
        each.is_provisional = (
            each.won + each.drawn + each.lost < FIGHTS_TO_SETTLE or each.opponents < OPPONENTS_TO_SETTLE
        )

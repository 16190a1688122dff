"""Putting ranked fights into their season's table as they end, and taking them out again."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from fights.community.seasons import ladder, ranking
from fights.community.seasons.models import Competitor, Result, Season
from fights.core.following import Follower
from fights.models import Change, Ending, Fight, Phase, Seat
from rulesets.engine import CONCEDE

DEFEATS = (Ending.LOST, Ending.TIMED_OUT, Ending.STOPPED_IT)  # or to stop would be a way out of any loss
BATCH = 200


def take(fight: Fight, change: Change) -> None:
    if not (change.phase == Phase.OVER != change.phase_before and fight.is_ranked) or ranking.why_not(fight):
        return
    season = ranking.season_of(fight.ruleset, timezone.localdate(change.made_at))
    seats = sorted(fight.cast, key=lambda seat: seat.ending in DEFEATS)
    is_draw = all(seat.ending == Ending.DRAWN for seat in seats)
    is_decided = [seat.ending in DEFEATS for seat in seats] == [False, True]
    if season and (is_draw or is_decided) and all(seat.player_id for seat in seats) and _was_fought(fight):
        _lock(season)
        winner, loser = (_competitor(season, seat) for seat in seats)
        result = Result(
            season=season, fight=fight, winner=winner, loser=loser, is_draw=is_draw, ended_at=change.made_at
        )
        ladder.count(
            result, list(Result.objects.filter(winner__in=(winner, loser), loser__in=(winner, loser), counts=True))
        )
        for row in (result, winner, loser):
            row.save()


def _was_fought(fight: Fight) -> bool:
    """Not if it was given up or ruled on before both had moved, when it could still have been called off."""
    moves = list(fight.posts.filter(move__isnull=False, undone_by=None).values_list("seat", "move"))
    movers = [seat if move is not None and move.get("action") != CONCEDE else None for seat, move in moves]
    return bool(movers[-1]) or all(seat.pk in movers for seat in fight.cast)


def _competitor(season: Season, seat: Seat) -> Competitor:
    found = season.competitors.filter(player=seat.player_id).first()
    return found or season.competitors.create(player_id=seat.player_id)


@transaction.atomic
def set_void(*, result: Result, is_void: bool) -> None:
    _lock(result.season)
    Result.objects.filter(pk=result.pk).update(is_void=is_void)
    _work_out_again(result.season)


def join_lines_of(player: Player) -> None:
    """For an account that a guest has just joined, in the same transaction. A finished season stays as it was."""
    for season in Season.objects.filter(pk__in=player.standings.values("season"), ends_on__gte=timezone.localdate()):
        _lock(season)
        kept, *others = season.competitors.filter(player=player).order_by("pk")
        for other in others:
            for column in ("winner", "loser"):
                season.results.filter(**{column: other}).update(**{column: kept})
            other.delete()
        if others:
            _work_out_again(season)


def _work_out_again(season: Season) -> None:
    competitors = {pk: Competitor(pk=pk) for pk in season.competitors.values_list("pk", flat=True)}
    between: defaultdict[frozenset[int], list[Result]] = defaultdict(list)
    altered = []
    for result in season.results.all():
        result.winner, result.loser = competitors[result.winner_id], competitors[result.loser_id]
        counted, earlier = result.counts, between[frozenset((result.winner_id, result.loser_id))]
        ladder.count(result, earlier)
        if result.counts:
            earlier.append(result)
        if result.counts != counted:
            altered.append(result)
    Result.objects.bulk_update(altered, ["counts"], BATCH)
    for competitor in competitors.values():
        competitor.save(update_fields=ladder.TALLY)


def _lock(season: Season) -> None:
    Season.objects.select_for_update().filter(pk=season.pk).exists()


IS_MARKED = Exists(Seat.objects.filter(fight=OuterRef("fight"), is_ranked=True))
FOLLOWER = Follower("seasons", take, only=Q(IS_MARKED, phase=Phase.OVER) & ~Q(phase_before=Phase.OVER))

"""What an organiser does: hold a tournament, start it, and put things right. Each correction is shown to all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from fights.community.tournaments import access, seeding
from fights.community.tournaments.board import Board
from fights.community.tournaments.bracket import Outcome
from fights.community.tournaments.models import Act, Bearing, Decision, Entry, Leaving, Tournament
from fights.community.tournaments.plans import MOST_ENTRANTS, Format
from fights.community.tournaments.running import end_early, locked_tournament, set_bearing, set_phase, take_out
from fights.community.tournaments.telling import players_of, tell
from fights.core import admission
from fights.core.changes import Refused
from fights.core.handicaps import has_handicap
from fights.core.listing import announce_to_lobby
from fights.models import Phase
from rulebooks.publishing import version_of
from rulesets import engine
from rulesets.errors import Illegal
from rulesets.forms.summary import summary
from rulesets.ruleset import AnyRuleset, Json

CORRECTIONS_LAST = timedelta(days=7)  # after the end
SEAT_NAMES = ("The higher seed", "The lower seed")


def read_house_rules(rules: AnyRuleset, options: Json) -> Json:
    engine.check_sides(rules, (0, 1))
    clean = engine.read_options(rules, options, seats=2).clean()
    if has_handicap(rules, clean):
        raise Illegal("A tournament’s house rules must be the same for both fighters.")
    return clean


def check_places(format: Format, places: int) -> None:
    if not 2 <= places <= MOST_ENTRANTS[format]:
        raise Refused(f"This format takes 2 to {MOST_ENTRANTS[format]} entrants.")


@transaction.atomic
def hold(
    *, organiser: Player, rules: AnyRuleset, format: Format, options: Json, places: int | None = None, **terms: Any
) -> Tournament:
    """`terms` are more of its columns, such as `title`. It keeps the version that a rulebook has now."""
    access.check_may_hold(organiser)
    tournament = Tournament(organiser=organiser, format=format, places=places or MOST_ENTRANTS[format], **terms)
    check_places(format, tournament.places)
    admission.check_mark(is_mature=tournament.is_mature)
    tournament.ruleset, tournament.ruleset_name = rules.key, rules.guide.name
    tournament.rulebook_version_id, tournament.options = version_of(rules), read_house_rules(rules, options)
    tournament.house_rules = summary(engine.read_options(rules, tournament.options, seats=2).fields)
    tournament.panel_size = rules.panel.size(tournament.options)
    tournament.save()
    announce_to_lobby()
    return tournament


def start(*, tournament_id: int, player: Player, by_hand: Sequence[int] = (), seen: set[int] | None = None) -> None:
    """`by_hand` has entries' ids, the top seed first. `seen` has those that the organiser was shown."""
    with _run_by(tournament_id, player) as board:
        tournament, entries = board.tournament, board.entrants
        if tournament.phase != Phase.OPEN:
            return
        if len(entries) < 2:
            raise Refused("A tournament needs at least 2 entrants.")
        if seen is not None and seen != {entry.pk for entry in entries}:
            raise Refused("Someone has entered or withdrawn since this page was drawn. Look again, then start.")
        for seed, entry in enumerate(seeding.in_order(tournament, entries, by_hand), 1):
            entry.seed, board.holders[seed] = seed, entry
        Entry.objects.bulk_update(entries, ["seed"])
        tournament.size = board.bracket.size = len(entries)
        set_phase(tournament, Phase.LIVE)
        board.bracket.settle()
        fighting = {seed for position in board.bracket.due() for seed in board.bracket.seeds_in(position)}
        waiting = players_of(entry for entry in entries if entry.seed not in fighting)
        tell(tournament, waiting, "it has begun. You will get a notice when your first fight is ready.")


def replay(*, tournament_id: int, player: Player, position: int, seen: str) -> None:
    with _run_by(tournament_id, player) as board:
        _check_as_seen(board, position, seen)
        if not all(board.holders[seed].can_fight for seed in board.bracket.seeds_in(position)):
            raise Refused("One of the two has left. Replace them with a reserve, and the match is fought again.")
        decision = _record(board, player, Act.REPLAYED, position=position)
        _reopen(board, position, f"{decision.maker} has ordered this match to be fought again.")


def award(*, tournament_id: int, player: Player, position: int, entry_id: int, seen: str) -> None:
    with _run_by(tournament_id, player) as board:
        _check_as_seen(board, position, seen)
        winner = next((each for each in board.sides(position) if each and each.pk == entry_id), None)
        if not (winner and winner.seed and winner.can_fight):
            raise Refused("A match can only go to one of its two entrants who is still in the tournament.")
        if winner != board.winner(position):
            decision = _record(board, player, Act.AWARDED, position=position, entry=winner)
            _reopen(board, position, f"{decision.maker} has awarded this match.", keeps_its_fight=True)
            board.bracket.win(position, winner.seed, Outcome.AWARDED)


def replace(*, tournament_id: int, player: Player, entry_id: int, reserve_id: int) -> None:
    """The reserve takes the entrant's seed, with its wins and losses so far."""
    with _run_by(tournament_id, player) as board:
        entry, bracket = board.entries.get(entry_id), board.bracket
        reserve = next((each for each in board.reserves if each.pk == reserve_id), None)
        if not (entry and entry.seed and reserve and board.holders[entry.seed] == entry):
            raise Refused("That entrant has been replaced already, or that reserve is no longer waiting.")
        why = f"{_record(board, player, Act.REPLACED, entry=entry, reserve=reserve).maker} has replaced a fighter."
        if not bracket.has_a_match(entry.seed):
            _reopen(board, _last_forfeit(board, entry), why)
        for position in board.attempts:
            if entry.seed in bracket.sides(position):
                end_early(board, position, why)
        tell(board.tournament, players_of([entry, reserve]), f"{reserve} takes the place of {entry}.")
        take_out(board, entry, Leaving.REPLACED)
        reserve.seed, board.holders[entry.seed] = entry.seed, reserve
        reserve.save(update_fields=["seed"])
        bracket.gone.remove(entry.seed)


def remove(*, tournament_id: int, player: Player, entry_id: int) -> None:
    with _run_by(tournament_id, player) as board:
        if not (entry := board.entries.get(entry_id)) or entry.left:
            return
        if entry.seed and not board.bracket.has_a_match(entry.seed):
            raise Refused(f"{entry} has no match left.")
        if entry.seed:
            _record(board, player, Act.REMOVED, entry=entry)
        tell(board.tournament, [entry.player], f"{entry} has been removed from it.")
        take_out(board, entry, Leaving.REMOVED)


def call_off(*, tournament_id: int, player: Player) -> None:
    with locked_tournament(tournament_id) as board:
        access.check_may_run(tournament := board.tournament, player)
        if tournament.phase == Phase.OVER:
            raise Refused("This tournament has ended.")
        if tournament.phase != Phase.CALLED_OFF:
            decision = _record(board, player, Act.CALLED_OFF)
            for position in board.attempts:
                end_early(board, position, f"{decision.maker} has called the tournament off.")
            set_phase(tournament, Phase.CALLED_OFF)
            tell(tournament, players_of(board.entries.values()), "it has been called off.")


def can_be_corrected(tournament: Tournament) -> bool:
    if tournament.ended_at:
        is_recent = timezone.now() < tournament.ended_at + CORRECTIONS_LAST
        return tournament.phase == Phase.OVER and is_recent and not tournament.has_hidden_rules
    return True


def is_contested(board: Board, position: int) -> bool:
    """Whether two entrants have met in the match, or are meeting."""
    has_come = position in board.bracket.results or position in board.bracket.due() or board.current(position)
    return bool(has_come) and all(board.sides(position))


@contextmanager
def _run_by(tournament_id: int, player: Player) -> Iterator[Board]:
    with locked_tournament(tournament_id) as board:
        access.check_may_run(board.tournament, player)
        if not can_be_corrected(board.tournament):
            raise Refused("This tournament has ended, and can no longer be changed.")
        yield board


def _check_as_seen(board: Board, position: int, seen: str) -> None:
    if seen != board.mark_of(position) or not is_contested(board, position):
        raise Refused("That match has moved on since this page was drawn. Look again.")


def _record(board: Board, player: Player, act: Act, **about: Any) -> Decision:
    return board.tournament.decisions.create(act=act, is_the_hosts=player.pk != board.tournament.organiser_id, **about)


def _reopen(board: Board, position: int, why: str, *, keeps_its_fight: bool = False) -> None:
    """Takes back the match's result, and all that followed from it, so long as that loses nobody's later fight."""
    bracket = board.bracket
    later = sorted(bracket.following(position) - {position})
    for each in reversed(later):
        if any(attempt.has_begun and attempt.bearing != Bearing.SET_ASIDE for attempt in board.attempts.get(each, [])):
            number = bracket.plan.matches[each].number
            raise Refused(f"Match {number} follows from that result, and has begun. Have it fought again first.")
    kept = board.latest(position) if keeps_its_fight else None
    for each in (position, *later):
        end_early(board, each, why)
        for attempt in board.attempts.get(each, []):
            set_bearing(board, attempt, Bearing.DECIDED if attempt is kept else Bearing.SET_ASIDE)
        if (row := board.results.pop(each, None)) and row.outcome == Outcome.ABSENT:
            _excuse_absence(board, bracket.seeds_in(each))
    board.tournament.results.filter(position__in=[position, *later]).delete()
    bracket.reopen(position)
    set_phase(board.tournament, Phase.LIVE)


def _excuse_absence(board: Board, seeds: list[int]) -> None:
    for seed in seeds:
        if (entry := board.holders[seed]).left == Leaving.ABSENT:
            entry.left = ""
            entry.save(update_fields=["left"])
            board.bracket.gone.remove(seed)


def _last_forfeit(board: Board, entry: Entry) -> int:
    """The match that put the entrant out, if they did not fight it."""
    position = max(each for each in board.results if entry in board.sides(each))
    is_unfought = board.bracket.results[position].outcome in (Outcome.LEFT, Outcome.ABSENT, Outcome.GIVEN_UP)
    if not is_unfought or board.winner(position) == entry:
        raise Refused(f"{entry} has no match left for a reserve to fight.")
    return position

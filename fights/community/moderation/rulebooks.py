"""Hiding a rulebook. Fights that have begun play on by it, and nothing new can use it."""

from django.db import transaction

from fights.community.moderation import reports
from fights.community.moderation.models import Outcome, Report
from fights.community.seasons.models import Season
from fights.community.tournaments.models import Tournament
from fights.community.tournaments.running import locked_tournament, set_phase
from fights.community.tournaments.telling import players_of, tell
from fights.core.challenges import call_off_if_open
from fights.models import UNFINISHED, Fight, Phase
from rulebooks.models import HIDDEN_NAME, Rulebook


@transaction.atomic
def hide(book: Rulebook) -> None:
    Rulebook.objects.filter(pk=book.pk).update(is_hidden=True, is_listed=False, is_featured=False)
    tournaments = Tournament.objects.filter(rulebook_version__rulebook=book)
    for tournament_id in list(tournaments.filter(phase__in=UNFINISHED).values_list("pk", flat=True)):
        with locked_tournament(tournament_id) as board:
            set_phase(board.tournament, Phase.CALLED_OFF)
            told = [*players_of(board.entries.values()), board.tournament.organiser]
            tell(board.tournament, told, "it has been called off, because the host has hidden its rules.")
    fights = Fight.objects.filter(rulebook_version__rulebook=book)
    for fight_id in list(fights.filter(phase=Phase.OPEN).values_list("pk", flat=True)):
        call_off_if_open(fight_id=fight_id)
    _name_everywhere(book, HIDDEN_NAME)
    close_reports(book, Outcome.HIDDEN)


@transaction.atomic
def restore(book: Rulebook) -> None:
    """Its author can list it again."""
    Rulebook.objects.filter(pk=book.pk).update(is_hidden=False)
    _name_everywhere(book, book.name)


def close_reports(book: Rulebook, outcome: Outcome) -> int:
    waiting = Report.objects.filter(version__rulebook=book, outcome=Outcome.OPEN)
    return sum(reports.close(report, outcome) for report in {each.version_id: each for each in waiting}.values())


def _name_everywhere(book: Rulebook, name: str) -> None:
    for model in (Fight, Tournament):
        model.objects.filter(rulebook_version__rulebook=book).update(ruleset_name=name)
    Season.objects.filter(ruleset=book.key).update(ruleset_name=name)

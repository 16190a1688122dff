"""A public tournament's rounds, and its champion, in the site's Discord channel."""

from django.urls import reverse

from fights.community.notices.announcing.messages import Message, News, embed
from fights.community.notices.announcing.outbox import announce
from fights.community.notices.models import Announcement, Purpose, Webhook
from fights.community.tournaments.access import listed_for
from fights.community.tournaments.board import Board
from fights.models import Phase

CHAMPION = "champion"  # in place of a round's number


def announce_round_of(board: Board, position: int) -> None:
    """The first fight of a round announces it."""
    announce(Purpose.ROUNDS, board.tournament.pk, str(board.bracket.plan.matches[position].round))


def announce_champion(board: Board) -> None:
    announce(Purpose.ROUNDS, board.tournament.pk, CHAMPION)


def write(announcement: Announcement, webhook: Webhook) -> Message | None:
    tournament = listed_for(None).exclude(phase=Phase.CALLED_OFF).filter(pk=announcement.subject).first()
    if tournament is None:
        return None
    path, for_strangers = tournament.get_absolute_url(), News("There is news of a tournament", reverse("tournaments"))
    if announcement.part != CHAMPION:
        news = News(tournament.title, path, _round(Board(tournament), int(announcement.part)))
    elif tournament.champion:
        news = News(tournament.title, path, [tournament.summary], f"{tournament.champion} is the champion.")
    else:
        return None
    return embed(webhook, news, for_strangers=for_strangers)


def _round(board: Board, number: int) -> list[str]:
    plan = board.bracket.plan
    matches = [board.sides(match.position) for match in plan.matches if match.round == number]
    pairs = [f"{first} against {second}" for first, second in matches if first and second]
    return [f"A new round: {plan.rounds[number].name}", *pairs]

"""Filing a report, and closing it. A report is of one writer's words."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from fights.community.audience.models import ChatLine
from fights.community.moderation import words
from fights.community.moderation.models import Outcome, Report, Subject
from fights.community.notices.models import Kind, Notice
from fights.community.notices.telling import notify
from fights.community.profiles.models import Award, Renaming
from fights.community.tournaments.models import Entry, Tournament
from fights.models import Fight, Post, Remark, Seat
from rulebooks.models import Version

WHAT_IT_IS_OF = (
    "fight_id",
    "tournament_id",
    "entry_id",
    "subject",
    "post_id",
    "remark_id",
    "line_id",
    "seat_id",
    "award_id",
    "renaming_id",
    "version_id",
)


def of_post(post: Post) -> Report:
    return Report(fight=post.fight, subject=Subject.POST, post=post, writer=words.writer_of(post))


def of_telling(post: Post) -> Report:
    return Report(fight=post.fight, subject=Subject.TELLING, post=post, writer=words.in_telling(post).writer)


def of_remark(remark: Remark) -> Report:
    return Report(fight=remark.fight, subject=Subject.REMARK, remark=remark, writer=remark.author)


def of_chat_line(line: ChatLine) -> Report:
    return Report(fight=line.fight, subject=Subject.CHAT, line=line, writer=line.author)


def of_fighter(seat: Seat) -> Report:
    return Report(fight=seat.fight, subject=Subject.FIGHTER, seat=seat, writer=seat.player)


def of_icon(post: Post) -> Report:
    return Report(fight=post.fight, subject=Subject.ICON, post=post, writer=post.author)


def of_biography(seat: Seat) -> Report:
    """A character's page is reported by way of a seat in which its reader has met them."""
    return Report(fight=seat.fight, subject=Subject.BIOGRAPHY, seat=seat, writer=seat.player)


def of_award(award: Award) -> Report:
    return Report(fight_id=award.fight_id, subject=Subject.AWARD, award=award, writer_id=award.writer_id)


def of_renaming(renaming: Renaming) -> Report:
    return Report(fight=renaming.fight, subject=Subject.RENAMING, renaming=renaming, writer_id=renaming.writer_id)


def of_setup(fight: Fight) -> Report:
    return Report(fight=fight, subject=Subject.SETUP, writer=words.writer_of_setup(fight))


def of_rulebook(version: Version) -> Report:
    return Report(subject=Subject.RULEBOOK, version=version, writer=version.rulebook.author)


def of_tournament(tournament: Tournament) -> Report:
    return Report(tournament=tournament, subject=Subject.SETUP, writer=tournament.organiser)


def of_entry(entry: Entry) -> Report:
    return Report(tournament=entry.tournament, subject=Subject.FIGHTER, entry=entry, writer=entry.player)


@transaction.atomic
def file(report: Report, *, reporter: Player | None, reason: str, text: str) -> Report:
    """The same report again, as from a double click, is still one. Staff are told of the first that is open."""
    waiting = alike(report).filter(outcome=Outcome.OPEN)
    if same := waiting.filter(reporter=reporter, reason=reason, text=text).first():
        return same
    is_news = not waiting.exists()
    report.reporter, report.reason, report.text = reporter, reason, text
    report.save()
    if is_news:
        _tell_the_staff(report)
    return report


def alike(report: Report) -> QuerySet[Report]:
    """All the reports of the same words."""
    return Report.objects.filter(**{column: getattr(report, column) for column in WHAT_IT_IS_OF})


def close(report: Report, outcome: Outcome) -> int:
    """One decision answers everyone who has reported the same words. Returns how many reports were open."""
    waiting = alike(report).filter(outcome=Outcome.OPEN)
    hosts = Player.objects.filter(is_staff=True)
    Notice.objects.filter(player__in=hosts, path__in=[each.get_absolute_url() for each in waiting]).mark_read()
    return waiting.update(outcome=outcome)


def _tell_the_staff(report: Report) -> None:
    """It names no fight and quotes nothing, since it may be shown on a locked phone."""
    staff = Player.objects.filter(is_staff=True).exclude(pk=report.reporter_id or 0)
    staff = staff.exclude(pk=report.writer_id or 0, is_superuser=False)
    notify(
        players=[each for each in staff if each.has_perm("moderation.change_report")],
        fight=None,
        kind=Kind.REPORT,
        text=f"{report.get_subject_display()} was reported: {report.get_reason_display().lower()}.",
        path=report.get_absolute_url(),
        once=str(report.pk),
    )

from accounts.models import Player
from fights.community.moderation.models import Outcome, Report
from fights.models import Post


def file_report(*, post: Post, reporter: Player | None, reason: str, text: str) -> Report:
    """The same report again, as from a double click, is still one report."""
    same = {"reporter": reporter, "reason": reason, "text": text, "outcome": Outcome.OPEN}
    return post.reports.filter(**same).first() or post.reports.create(**same)


def close_reports(post: Post, outcome: Outcome) -> None:
    """One decision answers everyone who has reported the post."""
    post.reports.filter(outcome=Outcome.OPEN).update(outcome=outcome)

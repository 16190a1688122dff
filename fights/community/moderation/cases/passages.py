"""What a host reads of a report: only what was reported, and what led up to it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from accounts.models import Player
from fights.community.moderation import words
from fights.community.moderation.cases.masking import masked
from fights.community.moderation.models import PICTURES, HiddenPost, Kind, Report, Subject
from fights.community.moderation.phrases import Swap
from fights.community.moderation.words import Words
from fights.models import Post
from rulesets.words import named

BEFORE = 3  # posts, remarks or lines of chat


class Passage(NamedTuple):
    """As it was typed, so that no spoiler or link hides anything from the host."""

    heading: str
    text: str
    writer: Player | None = None
    key: str = ""  # if it can be hidden alone
    is_picture: bool = False  # then its text is the picture's id


def reported_words(report: Report) -> list[Words]:
    """What hiding it takes down, beside a post's own prose."""
    if proposed := report.award or report.renaming:
        return [words.in_proposed(proposed)]
    if report.post and report.subject == Subject.ICON:
        return words.in_icon(report.post)
    if report.seat and report.subject == Subject.BIOGRAPHY:
        return words.in_biography(report.seat)
    if report.post:
        return words.in_move(report.post) if report.subject == Subject.POST else [words.in_telling(report.post)]
    if report.remark:
        return [words.in_remark(report.remark)]
    if report.line:
        return [words.in_chat_line(report.line)]
    if report.tournament:
        return words.in_entry(report.entry) if report.entry else words.in_tournament(report.tournament)
    if report.seat:
        return words.in_fighter(report.seat)
    return words.in_setup(report.fight) if report.fight else []


def words_nearby(report: Report) -> list[Words]:
    """What else the reporter saw there, which someone else may have typed."""
    if not (post := report.post) or report.subject != Subject.POST:
        return []
    shown, own = msgspec.json.decode(msgspec.json.encode([post.events, post.standing])), reported_words(report)
    phrases = [each for each in words.phrases_of(post.fight) if Swap(each.text, "").applied_to(shown) != shown]
    fighter = words.in_fighter(post.seat) if post.seat else []
    byline = [each for each in fighter if each.kind in (Kind.NAME, Kind.PORTRAIT)] + words.in_icon(post)
    return [each for each in (words.in_telling(post), *phrases, *byline) if each.text not in [it.text for it in own]]


def passages(found: Iterable[Words], *, alone: bool = True) -> list[Passage]:
    return [
        Passage(
            Kind(each.kind).label,
            masked(each.text),
            each.writer,
            each.key if alone and each.can_be_hidden else "",
            each.kind in PICTURES,
        )
        for each in found
        if each.text
    ]


def reported(report: Report) -> list[Passage]:
    if report.post and report.subject == Subject.POST:
        return list(_of_post(report.post))
    found = reported_words(report)
    return passages(found, alone=len(found) > 1)


def history(report: Report) -> Iterator[Passage]:
    if report.post and report.subject != Subject.ICON:
        is_telling = report.subject == Subject.TELLING
        edits = (report.post if is_telling else _prose_of(report.post)).edits
        for edit in edits.filter(part="telling" if is_telling else "text"):
            yield Passage(f"Until {edit.replaced_at:%d %b %Y, %H:%M} UTC", masked(edit.text))


def lead_up(report: Report) -> Iterator[Passage]:
    if remark := report.remark:
        earlier = remark.fight.remarks.filter(number__range=(remark.number - BEFORE, remark.number - 1))
        yield from passages(map(words.in_remark, earlier), alone=False)
    elif line := report.line:
        before = line.fight.chat_lines.filter(number__lt=line.number).order_by("-number")[:BEFORE]
        yield from passages(map(words.in_chat_line, list(before)[::-1]), alone=False)
    elif (post := report.post) and report.subject != Subject.ICON:
        last = post.number if report.subject == Subject.TELLING else post.number - 1
        for each in post.fight.posts.filter(number__range=(post.number - BEFORE, last)):
            yield from _of_post(each)
            yield from passages([words.in_telling(each)] if each != post else [], alone=False)


def beginning(report: Report) -> str:
    if report.post and report.subject == Subject.ICON:
        return report.post.byline
    if report.post:
        return _prose_of(report.post).text if report.subject == Subject.POST else report.post.telling
    if report.version:
        return report.version.rulebook.name
    said = report.remark or report.line
    return said.text if said else str(report.award or report.renaming or report.seat or report.entry or report.place)


def _prose_of(post: Post) -> Post | HiddenPost:
    return post.hidden if post.is_hidden else post


def _of_post(post: Post) -> Iterator[Passage]:
    prose = _prose_of(post)
    yield Passage(f"Post {post.number}: {post.byline}", masked(prose.text), words.writer_of(post))
    if events := prose.events or post.events:
        yield Passage("The referee’s lines", masked(named("\n".join(map(str, events)), post.fight.names)))
    if post.is_hidden and prose.telling:
        yield Passage(Kind.TELLING.label, masked(prose.telling), words.in_telling(post).writer)

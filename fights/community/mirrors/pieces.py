"""What a mirror sends, in order: an opening, each post, what is told or answered later, and the result."""

from fights.community.mirrors.models import Mirror
from fights.core.reading import with_seats
from fights.exports.dialects import Discord, Row
from fights.exports.text import Scribe
from fights.models import Outcome, Post
from fights.prose import escape_discord

DISCORD = Discord()
AN_OUTCOME = 0  # in place of a post's number. It holds no player's words, so it is never written again


def fill_outbox(mirror: Mirror) -> None:
    """Moves on to the next piece, unless one is half sent. The outbox is left empty if there is none. Saves nothing."""
    if mirror.outbox and mirror.fight.posts.filter(number=mirror.outbox_number or 0, is_hidden=True).exists():
        mirror.outbox = []
    if not mirror.outbox:
        mirror.outbox_number, text = _take_next(mirror)
        if text and mirror.is_to_site_channel:  # which other fights share
            text = f"-# {escape_discord(mirror.fight.title)}\n{text}"
        mirror.outbox = DISCORD.pastes(text)


def write_outbox_again(fight_id: int) -> None:
    """Steps back over the piece that is waiting, because its words have changed. Any claim on it lapses."""
    mirror = Mirror.objects.select_for_update().filter(fight=fight_id).first()
    if not (mirror and mirror.outbox) or mirror.outbox_number == AN_OUTCOME:
        return
    if mirror.outbox_number is None:
        mirror.has_opened, mirror.has_closed = mirror.has_closed, False
    elif mirror.outbox_number == mirror.next_number - 1:
        mirror.next_number -= 1
        mirror.untold = [number for number in mirror.untold if number != mirror.next_number]
    else:
        mirror.untold.append(mirror.outbox_number)
    mirror.outbox, mirror.claims = [], mirror.claims + 1
    mirror.save()


def _take_next(mirror: Mirror) -> tuple[int | None, str]:
    fight = mirror.fight
    if not mirror.has_opened:
        mirror.has_opened = True
        return None, Scribe(DISCORD, fight, story_only=True).opening()

    shown = fight.posts.filter(is_hidden=False, number__lte=fight.last_number).defer("state")
    for told in with_seats(fight, shown.filter(number__in=mirror.untold).exclude(telling="")[:1]):
        mirror.untold.remove(told.number)
        heading = DISCORD.heading(f"{told.teller} tells the roll in post {told.number}{told.telling_credit}", 3)
        return told.number, f"{heading}\n\n{DISCORD.prose(told.telling, marks=told.telling_marks)}"

    asked = mirror.open_proposal
    if asked and asked < mirror.next_number and (outcome := _take_outcome(mirror, asked)):
        return AN_OUTCOME, outcome

    post = next(iter(with_seats(fight, shown.filter(number__gte=mirror.next_number)[:1])), None)
    if fight.has_ended and not mirror.has_closed and (post is None or _follows_the_result(post)):
        mirror.has_closed = True
        return None, Scribe(DISCORD, fight).ending()
    if post is None:
        mirror.next_number = fight.last_number + 1
        return None, ""

    mirror.next_number = post.number + 1
    if post.teller and not post.telling:
        mirror.untold.append(post.number)
    if hasattr(post, "proposal"):
        mirror.open_proposal = post.number if post.proposal.outcome == Outcome.OPEN else None
    return post.number, Scribe(DISCORD, fight).post(post, with_status=post.move is not None)


def _take_outcome(mirror: Mirror, number: int) -> str:
    """A fight has one open proposal at most, so its outcome always goes before the next is sent."""
    proposal = mirror.fight.proposals.filter(post__number=number).exclude(outcome=Outcome.OPEN).first()
    if proposal is None:
        return ""
    mirror.open_proposal = None
    return DISCORD.referee([Row(f"The proposal in post {number}", proposal.get_outcome_display())])


def _follows_the_result(post: Post) -> bool:
    return bool(post.move is None and post.standing and post.standing.result)

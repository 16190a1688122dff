"""Pinging a member in the site's channel when it is their turn. Everyone there can read it."""

from allauth.socialaccount.models import SocialAccount
from django.urls import reverse

from accounts.models import Player
from fights.community.lobby.public import public_fights
from fights.community.notices.announcing.messages import Message
from fights.community.notices.announcing.outbox import announce
from fights.community.notices.models import Announcement, Channel, Destination, Kind, Notice, Purpose, Webhook
from fights.prose import escape_discord

CALLS_TO_ACT = (Kind.TURN, Kind.CHALLENGE, Kind.DEADLINE)


def signed_in_id(player: Player) -> str:
    return SocialAccount.objects.filter(user=player, provider="discord").values_list("uid", flat=True).first() or ""


def id_to_ping(player: Player) -> str:
    """Empty unless they have asked for pings. The one that Discord vouches for comes before one that was pasted."""
    asked = player.destinations.filter(channel=Channel.PING).first()
    return (signed_in_id(player) or asked.discord_id) if asked else ""


def queue(notice: Notice, destination: Destination) -> None:
    """The transport. It hands the notice on, so that a refusal halts the webhook once, and not for each player."""
    if _is_due(notice):
        announce(Purpose.PINGS, notice.pk)


def write(announcement: Announcement, webhook: Webhook) -> Message | None:
    notice = Notice.objects.filter(pk=announcement.subject, player__is_active=True).first()
    if not (notice and _is_due(notice) and (discord_id := id_to_ping(notice.player))):
        return None
    if notice.fight is None:
        text, path = "This is a test. You will be pinged here on your turn.", reverse("home")
    elif public_fights(None).contains(notice.fight) and webhook.may_name_things():
        text, path = f"It is your turn in **{escape_discord(notice.fight.title)}**.", notice.path
    else:  # not even its number, which would show who fights whom
        text, path = "It is your turn.", reverse("home")
    return Message(f"<@{discord_id}> {text}\n<{webhook.link_to(path)}>", pinging=discord_id)


def _is_due(notice: Notice) -> bool:
    if notice.fight is None:
        return notice.kind == Kind.TEST
    return notice.kind in CALLS_TO_ACT and not notice.read_at and notice.player_id in notice.fight.awaited

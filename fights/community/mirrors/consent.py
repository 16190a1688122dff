"""One person proposes a mirror. It runs once everyone who writes in the fight agrees, until any of them stops it."""

from django.utils import timezone

from accounts.links import new_secret
from accounts.models import Player, SiteSettings
from fights.community.mirrors.models import Mirror, Stage
from fights.community.notices.models import Kind, Notice, NoticeQuerySet, Purpose, Webhook
from fights.community.notices.telling import notify
from fights.core.admission import check_may_write, kept_from
from fights.core.changes import Refused, locked_fight
from fights.models import Fight

MEMBERS_ONLY = "This site is for members only, so a fight can go only to a channel that its host offers."
ASKED = "You are asked whether this fight may be mirrored to a Discord channel."


def obstacle(fight: Fight) -> str:
    """Why this fight cannot be mirrored, whoever agrees. Empty if it can."""
    if fight.standing is None:
        return "A fight can be mirrored once it has begun, when everyone is here to be asked."
    unsigned = fight.posts.filter(author=None).exclude(text="")  # the site's own notes have no author, and no prose
    is_deserted = any(seat.player_id is None for seat in fight.cast) or unsigned.exists()
    if is_deserted or fight.has_banned_person:
        return "Someone in this fight has left the site, so they cannot be asked."
    if fight.is_mature and not SiteSettings.current().allows_mature:
        return "The host of this site has turned mature fights off."
    return ""


def site_channel_for(fight: Fight) -> Webhook | None:
    """The host's channel for mirrors, if this fight may go there. Nothing says that it is for adults."""
    webhook = None if fight.is_mature else Webhook.serving(Purpose.MIRRORS)
    return webhook if webhook and (webhook.is_private or SiteSettings.current().strangers_may_watch) else None


def obstacle_to_channel(fight: Fight, address: str, *, is_to_site_channel: bool) -> str:
    """Consent is given to one webhook, so a mirror does not follow the host to another."""
    if is_to_site_channel:
        is_offered = (webhook := site_channel_for(fight)) and webhook.address == address
        return "" if is_offered else "The host no longer offers that channel."
    return "" if SiteSettings.current().strangers_may_watch else MEMBERS_ONLY


def yet_to_agree(mirror: Mirror) -> list[Player]:
    agreed = set(mirror.consents.values_list("player", flat=True))
    return [player for player in mirror.fight.people if player.pk not in agreed]


def propose(
    *, fight_id: int, player: Player, address: str, channel: str, from_the_start: bool, is_to_site_channel: bool = False
) -> None:
    """A mirror that has halted gives way to the new one, which can take up where it stopped."""
    with locked_fight(fight_id) as fight:
        _check_may_decide(fight, player)
        if why := obstacle_to_channel(fight, address, is_to_site_channel=is_to_site_channel):
            raise Refused(why)
        earlier = Mirror.objects.filter(fight=fight).first()
        if earlier and not earlier.is_halted:
            if (earlier.proposer, earlier.address) == (player, address):
                return
            raise Refused("This fight has a mirror already. Stop that one first.")
        first = 1 if from_the_start else earlier.first_unsent if earlier else fight.last_number + 1
        if earlier:
            _forget(earlier)
        mirror = Mirror.objects.create(
            fight=fight,
            proposer=player,
            address=address,
            channel=channel,
            is_to_site_channel=is_to_site_channel,
            first_number=first,
            next_number=first,
        )
        if earlier and not from_the_start:
            mirror.untold, mirror.open_proposal = earlier.untold, earlier.open_proposal
            mirror.save(update_fields=["untold", "open_proposal"])
        _record(mirror, player)
        tell(mirror, _who_would_hear(player, yet_to_agree(mirror)), ASKED)


def agree(*, fight_id: int, player: Player, mirror_id: int) -> None:
    """`mirror_id` is the one that the player was shown, so that a yes to one channel is never a yes to another."""
    with locked_fight(fight_id) as fight:
        _check_may_decide(fight, player)
        if not (mirror := Mirror.objects.filter(fight=fight, pk=mirror_id).first()):
            raise Refused("That proposal has been withdrawn.")
        _record(mirror, player)


def review(mirror: Mirror) -> None:
    """Judges come and go. A mirror waits while a newcomer is asked, and waits no longer for one who has left."""
    if bool(yet_to_agree(mirror)) == (mirror.stage == Stage.ASKING):
        return
    with locked_fight(mirror.fight_id) as fight:
        mirror.fight = fight
        awaited = yet_to_agree(mirror)
        mirror.stage = Stage.ASKING if awaited else Stage.ON
        if Mirror.objects.filter(pk=mirror.pk).update(stage=mirror.stage):
            tell(mirror, awaited, ASKED)


def withdraw(*, fight_id: int, player: Player) -> None:
    """Declines a mirror or stops it, and forgets its webhook."""
    with locked_fight(fight_id) as fight:
        if fight.admits(player) and (mirror := Mirror.objects.filter(fight=fight).first()):
            others = _who_would_hear(player, fight.people)
            _forget(mirror)
            tell(mirror, others, "This fight is not being mirrored to Discord: someone in it has said no.")


def try_again(*, fight_id: int) -> None:
    halted = Mirror.objects.filter(fight=fight_id, stage__in=(Stage.UNREACHABLE, Stage.REFUSED))
    with locked_fight(fight_id):
        if mirror := halted.first():
            _go_on(mirror)


def skip(*, fight_id: int, claims: int) -> None:
    """Goes on without the message that Discord refused. `claims` says which, so that a second tap skips no other."""
    with locked_fight(fight_id):
        if mirror := Mirror.objects.filter(fight=fight_id, stage=Stage.REFUSED, claims=claims).first():
            _go_on(mirror, outbox=mirror.outbox[1:], refused=mirror.refused + 1)


def tell(mirror: Mirror, players: list[Player], text: str) -> None:
    path = mirror.get_absolute_url()
    notify(players=players, fight=mirror.fight, kind=Kind.PROPOSAL, text=text, path=path, once=new_secret())


def _go_on(mirror: Mirror, **changes: object) -> None:
    _notices_of(mirror).mark_read()
    Mirror.objects.filter(pk=mirror.pk).update(stage=Stage.ON, attempts=0, trouble="", due_at=timezone.now(), **changes)


def _notices_of(mirror: Mirror) -> NoticeQuerySet:
    return Notice.objects.filter(fight=mirror.fight_id, path=mirror.get_absolute_url())


def _forget(mirror: Mirror) -> None:
    _notices_of(mirror).mark_read()  # or a letter would still ask for an answer
    mirror.delete()


def _who_would_hear(speaker: Player, players: list[Player]) -> list[Player]:
    """A mirror can be proposed and withdrawn without end, even after a stop, so its notices respect a block."""
    left_out = {speaker.pk, *kept_from(speaker)}
    return [player for player in players if player.pk not in left_out]


def _check_may_decide(fight: Fight, player: Player) -> None:
    if not fight.admits(player):
        raise Refused("That is for the fight's players to decide.")
    check_may_write(fight, player)
    if why := obstacle(fight):
        raise Refused(why)


def _record(mirror: Mirror, player: Player) -> None:
    mirror.consents.get_or_create(player=player)
    _notices_of(mirror).filter(player=player).mark_read()
    if not yet_to_agree(mirror):
        Mirror.objects.filter(pk=mirror.pk, stage=Stage.ASKING).update(stage=Stage.ON)

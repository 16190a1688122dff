"""Following a fight, or a character's public fights, for a notice of new posts and results."""

from django.db.models import F, QuerySet
from django.urls import reverse

from accounts.models import Player, SiteSettings
from characters.models import Character
from fights.community.audience.changes import check_welcome, kept_out
from fights.community.audience.models import CharacterFollow, FightFollow
from fights.community.lobby.models import MatureOptIn
from fights.community.notices.models import Kind
from fights.community.notices.telling import notify
from fights.core.admission import kept_from
from fights.core.changes import Refused
from fights.core.following import Follower
from fights.models import Change, Fight, Phase
from rulesets.words import named

MOST_FOLLOWED = 200  # fights, and as many characters


def follow_fight(*, fight: Fight, player: Player) -> None:
    """`fight` is one whose spectator link the player has come by."""
    assert fight.watch_secret
    check_welcome(fight, player)
    if fight.is_sparring:
        raise Refused("Sparring cannot be followed.")
    if fight.admits(player):
        raise Refused("You are in this fight, so you have its notices already.")
    if followed_fights(player).exclude(fight=fight).count() >= MOST_FOLLOWED:
        raise Refused(f"You follow {MOST_FOLLOWED} fights. Stop following one first, under Notices.")
    player.followed_fights.update_or_create(fight=fight, defaults={"watch_secret": fight.watch_secret})


def followed_fights(player: Player) -> QuerySet[FightFollow]:
    return player.followed_fights.filter(watch_secret=F("fight__watch_secret"))


def follow_character(*, character: Character, player: Player) -> None:
    """`character` is one whose page the player can see."""
    if character.owner_id == player.pk:
        raise Refused("This fighter is your own.")
    if character.owner_id in kept_from(player):
        raise Refused("You cannot follow this fighter.")
    if follows_of(character, player).exists():
        return
    if player.followed_characters.count() >= MOST_FOLLOWED:
        raise Refused(f"You follow {MOST_FOLLOWED} fighters. Stop following one first, under Notices.")
    player.followed_characters.get_or_create(character=character)


def follows_of(character: Character, player: Player) -> QuerySet[CharacterFollow]:
    return player.followed_characters.filter(character__persona=character.persona_id)


def tell_followers(fight: Fight, change: Change) -> None:
    if change.version == fight.setup_version:
        _forget_lapsed_followers(fight)
    has_ended = change.phase == Phase.OVER != change.phase_before
    if not (fight.watch_secret and (has_ended or change.first_post) and (followers := _followers(fight))):
        return
    if has_ended:
        text, number = f"It is over. {fight.headline}.", change.first_post or change.last_number
    else:
        text, number = f"New posts: {fight.billing}.", change.first_post or 0
        # Until that one is read, another would say nothing new.
        followers -= set(fight.notices.filter(kind=Kind.FOLLOWED, read_at=None).values_list("player", flat=True))
    notify(
        players=Player.objects.filter(pk__in=followers),
        fight=fight,
        kind=Kind.FOLLOWED,
        text=named(text, fight.names),
        path=f"{reverse('followed_fight', args=[fight.pk])}?post={number}",
        once=str(change.version),
    )


FOLLOWER = Follower("follows", tell_followers)


def _followers(fight: Fight) -> set[int]:
    found = set(fight.followed_by.filter(watch_secret=fight.watch_secret).values_list("player", flat=True))
    if fight.is_listed:
        personas = Character.objects.filter(pk__in=[seat.character_id for seat in fight.cast]).values("persona")
        follows = CharacterFollow.objects.filter(character__persona__in=personas)
        wanting = follows.filter(player__in=MatureOptIn.objects.values("player")) if fight.is_mature else follows
        found.update(wanting.values_list("player", flat=True))
    if not found or (fight.is_mature and not SiteSettings.current().allows_mature):
        return set()
    return found - kept_out(fight) - {each.pk for each in fight.people}


def _forget_lapsed_followers(fight: Fight) -> None:
    """With their notices, which would go on showing the fight's title."""
    fight.followed_by.exclude(watch_secret=fight.watch_secret or "").delete()
    if not fight.is_listed:
        fight.notices.filter(kind=Kind.FOLLOWED).exclude(player__in=fight.followed_by.values("player")).delete()

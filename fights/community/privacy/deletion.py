"""Deleting a player. The log names fighters and never players, so others' threads still read and verify."""

from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from accounts.models import Player
from accounts.sockets import close_sockets_of
from characters.models import Character
from characters.pictures import unused_portraits
from fights.community.audience.leaving import withdraw
from fights.community.lobby import blocks
from fights.community.mirrors.models import Mirror
from fights.community.moderation.models import HiddenEdit
from fights.community.notices.models import Kind, Notice
from fights.community.privacy.belongings import edits_of, portraits_of, written_by
from fights.community.tournaments.access import tournaments_of
from fights.community.tournaments.models import Tournament
from fights.community.tournaments.running import go_on_without
from fights.core import challenges, listing
from fights.core.access import fights_of
from fights.core.changes import locked_fight
from fights.core.judges import step_down
from fights.core.rulings.stopping import stop
from fights.models import Fight, Phase, Study
from rulebooks.models import Rulebook
from rulesets.rulebook import STARTERS


@transaction.atomic
def delete_account(*, player: Player) -> None:
    # Of two requests at once, the second waits here, and then finds nobody.
    if not Player.objects.filter(pk=player.pk).update(is_active=False):
        return
    withdraw(player)
    blocks.lift_all(player)
    portraits = list(portraits_of(player).values_list("pk", flat=True))
    rulebooks = list(player.rulebooks.values_list("pk", flat=True))
    edits_of(player).delete()
    HiddenEdit.objects.filter(written_by(player, post="hidden__post")).delete()
    for fight in player.challenges_received.filter(phase=Phase.OPEN):
        challenges.call_off_if_open(fight_id=fight.pk)
    for fight_id in list(fights_of(player).values_list("pk", flat=True)):
        _leave(fight_id, player)
    tournaments = _leave_tournaments(player)
    Player.objects.filter(pk=player.pk).delete()
    Tournament.objects.filter(pk__in=tournaments, organiser=None).exclude(entries__player__isnull=False).delete()
    unused_portraits().filter(pk__in=portraits).delete()
    abandoned_rulebooks().filter(Q(pk__in=rulebooks) | Q(is_trial=True)).delete()
    transaction.on_commit(partial(close_sockets_of, player))


def abandoned_rulebooks() -> QuerySet[Rulebook]:
    """Those with no author, which no fight, study, tournament or fighter uses, and which the host does not feature."""
    in_use = [
        Exists(model.objects.filter(rulebook_version__rulebook=OuterRef("pk"))) for model in (Fight, Study, Tournament)
    ]
    in_use.append(Exists(Character.objects.filter(ruleset=OuterRef("key"))))
    return Rulebook.objects.filter(*(~each for each in in_use), author=None, is_featured=False).exclude(
        key__in=STARTERS
    )


def _leave(fight_id: int, player: Player) -> None:
    Fight.objects.select_for_update().filter(pk=fight_id).exists()  # so that it cannot begin or end in between
    if not (fight := Fight.objects.filter(pk=fight_id).first()):
        return
    _forget_requests(fight, player)
    _end(fight, player)
    if any(seat.agrees_to_listing for seat in fight.seats_of(player)):
        listing.set_consent(fight_id=fight_id, player=player, agrees=False)
    with locked_fight(fight_id) as fight:
        Mirror.objects.filter(fight=fight).delete()
        fight.seats.filter(player=player).update(portrait=None, icons=[])
        if fight.referee_id == player.pk:
            fight.referee_name = ""
    if not _has_others(fight, player):
        fight.delete()


def _leave_tournaments(player: Player) -> list[int]:
    """An entry that was seeded stays in its bracket, as a seat does in its fight. Returns their ids."""
    theirs = list(tournaments_of(player).values_list("pk", flat=True))
    go_on_without(player)
    player.entries.filter(seed=None).delete()
    player.entries.update(portrait=None)
    return theirs


def _forget_requests(fight: Fight, player: Player) -> None:
    """Others' notices of what the player asked of them, which can give the player's name."""
    if fight.seats_of(player):
        Notice.objects.filter(fight=fight, kind=Kind.PROPOSAL).delete()
    if fight.named_ids and fight.host == player:
        Notice.objects.filter(player__in=fight.named_ids, path=reverse("challenge_received", args=[fight.pk])).delete()


def _end(fight: Fight, player: Player) -> None:
    """A fight that is under way goes on without its referee or a judge, but not without a player."""
    if fight.judge_of(player):
        step_down(fight_id=fight.pk, player=player)
    if fight.phase == Phase.OPEN and fight.is_run_by(player):
        challenges.call_off_if_open(fight_id=fight.pk)
    elif fight.phase == Phase.LIVE and fight.seats_of(player):
        stop(fight_id=fight.pk, player=player)


def _has_others(fight: Fight, player: Player) -> bool:
    people = {seat.player_id for seat in fight.cast if not seat.is_program} | {fight.referee_id}
    return bool(people - {player.pk, None})

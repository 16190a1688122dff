"""Putting one text in place of another, wherever words of its kind are copied. It hides them, and shows them again."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from accounts.models import Player
from characters.models import Character, Persona
from fights.community.audience import chat
from fights.community.mirrors.pieces import write_outbox_again
from fights.community.moderation.copies import Copies
from fights.community.moderation.models import HiddenWords, Kind
from fights.community.moderation.phrases import Swap, replace_phrase
from fights.community.moderation.words import FIGHT_COLUMNS, SEAT_COLUMNS, strings_in
from fights.community.notices.models import LONGEST_TEXT, Notice
from fights.community.profiles.models import Award, Renaming
from fights.community.tournaments.models import Entry, Tournament
from fights.community.tournaments.running import tell_readers
from fights.community.tournaments.telling import notices_of
from fights.community.tournaments.titles import title_for
from fights.core.access import fights_of
from fights.core.changes import locked_fight
from fights.core.listing import announce_to_lobby
from fights.core.log import reissue
from fights.exports.log import batches
from fights.models import UNFINISHED, Block, Fight


def replace(words: HiddenWords, old: str, new: str) -> None:
    """In the caller's transaction, which must be undone if this raises `Refused`."""
    fight, kind = words.fight, words.kind
    if kind in FIGHT_COLUMNS:
        altered = _in_setup(Copies(words), kind, old, new)
    elif kind in SEAT_COLUMNS:
        altered = _in_fighter(Copies(words), kind, old, new)
    elif kind == Kind.PHRASE:
        altered = _in_rules(fight, Copies(words), old, new)
    elif fight is None:
        assert words.writer
        altered = _in_players_name(words.writer, old, new)
    elif kind == Kind.AWARD:
        altered = _in_proposed(fight.awards.all(), old, new)
    elif kind == Kind.BIOGRAPHY:
        Persona.objects.filter(owner=words.writer, biography=old).update(biography=new)
        altered = []
    elif kind == Kind.CHAT:
        chat.reword(fight_id=fight.pk, number=words.number, text=new)
        altered = []
    else:
        altered = (_in_telling if kind == Kind.TELLING else _in_remark)(fight, words.number, new)
    if kind in (Kind.NAME, Kind.PHRASE):
        _in_notices(Notice.objects.filter(fight__in=altered), old, new)
    for fight_id in altered:
        write_outbox_again(fight_id)
    announce_to_lobby()


def _in_setup(copies: Copies, column: str, old: str, new: str) -> list[int]:
    found = _ids(copies.fights.filter(**{column: old}))
    for fight_id in found:
        with locked_fight(fight_id) as each:
            setattr(each, column, new)
    if column == Kind.TITLE:
        _in_proposed(Renaming.objects.filter(fight__in=copies.fights), old, new)
    if copies.tournament and getattr(copies.tournament, column, None) == old:
        _in_tournament(copies.tournament, column, old, new)
    return found


def _in_tournament(tournament: Tournament, column: str, old: str, new: str) -> None:
    champions_title = title_for(tournament)
    setattr(tournament, column, new)
    tournament.save(update_fields=[column])
    if column == Kind.TITLE:
        _in_proposed(Award.objects.filter(pk=tournament.award_id or 0), champions_title, title_for(tournament))
        _in_notices(notices_of(tournament), old, new)
    tell_readers(tournament)


def _in_proposed(rows: QuerySet[Award] | QuerySet[Renaming], old: str, new: str) -> list[int]:
    for fight_id in sorted(set(rows.filter(text=old).values_list("fight", flat=True))):
        with locked_fight(fight_id):
            rows.filter(fight=fight_id, text=old).update(text=new)
    return []


def _in_fighter(copies: Copies, column: str, old: str, new: str) -> list[int]:
    copies.characters.filter(**{column: old}).update(**{column: new})
    entries = copies.entries.filter(**{column: old})
    for tournament in Tournament.objects.filter(entries__in=entries) if column == Kind.NAME else ():
        _in_notices(notices_of(tournament), old, new)
        tell_readers(tournament)
    entries.update(**{column: new})
    found = list(copies.seats.filter(**{column: old}).order_by("fight").values_list("fight", "number"))
    for fight_id, number in found:
        with locked_fight(fight_id) as fight:
            setattr(fight.cast[number], column, new)
            fight.talk_edits += 1
            for posts in batches(fight) if column == Kind.NAME else ():
                for post in posts:
                    reissue(fight, post)
    return [fight_id for fight_id, _ in found]


def _in_rules(fight: Fight | None, copies: Copies, old: str, new: str) -> list[int]:
    typed = [*copies.seats.values_list("fight", "sheet"), *copies.fights.values_list("pk", "options")]
    found = sorted({fight_id for fight_id, copy in typed if old in strings_in(copy)} | ({fight.pk} if fight else set()))
    for fight_id in found:
        replace_phrase(fight_id, old, new)
    holders: list[Character | Entry] = [*copies.characters, *copies.entries]
    for holder in holders:
        holder.save(update_fields=Swap(old, new, spared=strings_in(holder.sheet)).alter(holder, "sheet"))
    if (tournament := copies.tournament) and old in strings_in(tournament.options):
        swap = Swap(old, new, spared=strings_in(tournament.options))
        tournament.save(update_fields=swap.alter(tournament, "options", "house_rules"))
    return found


def _in_telling(fight: Fight, number: int, new: str) -> list[int]:
    with locked_fight(fight.pk) as fight:
        post = fight.posts.get(number=number)
        post.telling, post.telling_is_hidden = new, not post.telling_is_hidden
        reissue(fight, post, "telling", "telling_is_hidden")
    return [fight.pk]


def _in_remark(fight: Fight, number: int, new: str) -> list[int]:
    with locked_fight(fight.pk) as fight:
        fight.remarks.filter(number=number).update(text=new)
        fight.talk_edits += 1
    return []


def _in_players_name(player: Player, old: str, new: str) -> list[int]:
    if str(player) == old:
        player.rename(new)
    Block.objects.filter(blocked=player, name=old).update(name=new)
    theirs = fights_of(player)
    theirs.filter(referee=player, referee_name=old).update(referee_name=new)
    theirs.update(talk_edits=F("talk_edits") + 1)
    for fight_id in _ids(theirs.filter(phase__in=UNFINISHED)):
        with locked_fight(fight_id):  # so that open pages are drawn again
            pass
    told = Q(fight__in=theirs) | Q(fight=None, player__in=theirs.values("challenged"))
    told |= Q(fight=None, player__in=theirs.values("seats__invited"))
    _in_notices(Notice.objects.filter(told), old, new)
    return []


def _in_notices(notices: Iterable[Notice], old: str, new: str) -> None:
    swap = Swap(" ".join(old.split()), " ".join(new.split()))  # as a notice spaces them
    for notice in notices:
        if swap.alter(notice, "text"):
            Notice.objects.filter(pk=notice.pk).update(text=notice.text[:LONGEST_TEXT])


def _ids(fights: QuerySet[Fight]) -> list[int]:
    return list(fights.order_by("pk").values_list("pk", flat=True))

"""What becomes of someone's part in an audience at a block, a ban, or the end of their account."""

from django.db.models import QuerySet

from accounts.models import Player
from fights.community.audience import chat, reactions
from fights.community.audience.changes import locked_audience
from fights.community.notices.models import Kind
from fights.core.access import fights_of
from fights.models import Fight


def withdraw(player: Player, among: QuerySet[Fight] | None = None) -> None:
    """Takes away their reactions, lines and follows, everywhere or in those fights."""
    where = {} if among is None else {"fight__in": among.values("pk")}
    given, said = player.reactions.filter(**where), player.chat_lines.filter(**where)
    for fight_id in sorted({*given.values_list("fight", flat=True), *said.values_list("fight", flat=True)}):
        with locked_audience(fight_id) as fight:
            numbers = set(given.filter(fight=fight).values_list("number", flat=True))
            given.filter(fight=fight).delete()
            reactions.recount(fight, numbers)
            chat.take_down(fight, fight.chat_lines.filter(author=player))
    player.followed_fights.filter(**where).delete()
    if among is None:
        player.followed_characters.all().delete()
    player.notices.filter(kind=Kind.FOLLOWED, **where).delete()


def separate(player: Player, other: Player) -> None:
    """Each leaves the audience of the other's fights. In other chats, pages are sent only what they may now see."""
    for one, another in ((player, other), (other, player)):
        withdraw(one, among=fights_of(another))
        one.followed_characters.filter(character__owner=another).delete()
        chat.redraw_where_heard(one)


def recount_for(player: Player) -> None:
    """After a guest has joined this account, where the two may have given the same reaction."""
    for fight_id in sorted(set(player.reactions.values_list("fight", flat=True))):
        with locked_audience(fight_id) as fight:
            reactions.recount(fight, set(player.reactions.filter(fight=fight).values_list("number", flat=True)))
    chat.redraw_where_heard(player)

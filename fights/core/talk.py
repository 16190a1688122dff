"""Table talk: the players' side chat. It is outside the log, and never reaches a spectator."""

from django.db import transaction

from accounts.models import Player
from fights.core.admission import check_may_write
from fights.core.changes import announce
from fights.models import Fight


@transaction.atomic
def say(*, fight_id: int, player: Player, key: str, text: str) -> None:
    """Leaves the fight's version alone, so that spectators cannot even tell that something was said."""
    fight = Fight.objects.select_for_update().get(pk=fight_id)
    check_may_write(fight, player)
    if not fight.remarks.filter(author=player, key=key, text=text).exists():
        fight.last_remark += 1
        fight.remarks.create(number=fight.last_remark, author=player, key=key, text=text)
        fight.save(update_fields=["last_remark"])
        announce(fight)

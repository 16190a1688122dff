from fights.core import listing
from fights.models import Fight
from tests.cast import fresh


def titled(fight, title, **terms):
    Fight.objects.filter(pk=fight.pk).update(title=title, **terms)
    return fresh(fight)


def listed(fight):
    for seat in fresh(fight).cast:
        listing.set_consent(fight_id=fight.pk, player=seat.player, agrees=True)
    return fresh(fight)

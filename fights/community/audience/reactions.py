from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Count

from accounts.models import Player
from fights.community.audience.changes import kept_out, locked_audience
from fights.community.audience.models import Feeling, Reaction, Tally
from fights.models import Fight

FEELINGS_IN_A_LABEL = 2


class Choice(NamedTuple):
    player_id: int
    number: int  # of the post
    feeling: str


class Shown(NamedTuple):
    """A post's reactions, as one reader's page has them."""

    counts: Mapping[str, int]
    own: Collection[str] = ()

    @property
    def label(self) -> str:
        commonest = sorted((each for each in Feeling if self.counts.get(each)), key=lambda each: -self.counts[each])
        total = sum(self.counts.values())
        figure = str(total) if total < 1000 else f"{total // 1000}k"
        return f"{''.join(each.emoji for each in commonest[:FEELINGS_IN_A_LABEL])} {figure}" if total else ""

    @property
    def figures(self) -> str:
        """One for each feeling, in their order."""
        return " ".join(str(self.counts.get(each, 0)) for each in Feeling)

    @property
    def buttons(self) -> list[tuple[Feeling, int, bool]]:
        return [(each, self.counts.get(each, 0), each in self.own) for each in Feeling]


def react(fight_id: int, choices: Mapping[Choice, bool]) -> set[int]:
    """Gives or takes back any number in one transaction. Returns the ids of the players who were refused."""
    with locked_audience(fight_id) as fight:
        asking = {choice.player_id for choice in choices}
        active = Player.objects.filter(pk__in=asking, is_active=True).values_list("pk", flat=True)
        welcome = set(active) - kept_out(fight)
        allowed = [each for each in choices if each.player_id in welcome and 1 <= each.number <= fight.last_number]
        given = [Reaction(fight_id=fight_id, **each._asdict()) for each in allowed if choices[each]]
        Reaction.objects.bulk_create(given, ignore_conflicts=True)
        taken_back = defaultdict(list)
        for choice in (each for each in allowed if not choices[each]):
            taken_back[choice.number, choice.feeling].append(choice.player_id)
        for (number, feeling), players in taken_back.items():
            fight.reactions.filter(number=number, feeling=feeling, player__in=players).delete()
        recount(fight, {choice.number for choice in allowed})
    return asking - welcome


def recount(fight: Fight, numbers: Collection[int]) -> None:
    """For the fight that `locked_audience` gave."""
    counts: dict[int, dict[str, int]] = {number: {} for number in numbers}
    counted = fight.reactions.filter(number__in=numbers).values_list("number", "feeling").annotate(count=Count("*"))
    for number, feeling, count in counted:
        counts[number][feeling] = count
    Tally.objects.bulk_create(
        [Tally(fight=fight, number=number, counts=counts[number], version=fight.audience_version) for number in counts],
        update_conflicts=True,
        unique_fields=["fight", "number"],
        update_fields=["counts", "version"],
    )


def shown_to(reader: object, fight: Fight, first: int, last: int) -> dict[int, Shown]:
    """For those of a run of posts that have any. It takes no query for a fight that has had no audience."""
    if not fight.audience_version:
        return {}
    own = defaultdict(list)
    if isinstance(reader, Player):
        theirs = reader.reactions.filter(fight=fight, number__range=(first, last))
        for number, feeling in sorted(theirs.values_list("number", "feeling")):
            own[number].append(feeling)
    tallies = fight.tallies.filter(number__range=(first, last)).values_list("number", "counts")
    return {number: Shown(counts, own[number]) for number, counts in tallies}

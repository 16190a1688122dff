"""Free rolls: dice for the story, which come from the same sealed seed and stay in the thread."""

from accounts.models import Player
from fights.core.changes import Refused
from fights.core.log import append
from fights.core.posting import once, speaker_for
from fights.models import Fight, Phase, Post
from rulesets.notation import read_notation, roll_freely


def free_roll(*, fight_id: int, player: Player, seat: int | None, key: str, notation: str, label: str) -> Post:
    def roll(fight: Fight) -> Post:
        speaker = speaker_for(fight, player, seat)
        if fight.phase != Phase.LIVE:
            raise Refused("Dice are rolled only while the fight is on.")
        dice = fight.fair_dice()
        events = roll_freely(read_notation(notation), label, seat, dice)
        return append(fight, Post(fight=fight, seat=speaker, author=player, key=key, events=events, rolls=dice.rolls))

    return once(fight_id, player, key, roll)[0]

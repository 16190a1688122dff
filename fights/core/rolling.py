"""Free rolls: dice for the story, which come from the same sealed seed and stay in the thread."""

from collections.abc import Collection

from accounts.models import Player
from fights.core.admission import check_may_write
from fights.core.changes import Refused, locked_fight
from fights.core.log import append
from fights.core.posting import once, speaker_for
from fights.models import Fight, Phase, Post
from rulesets.events import Event
from rulesets.forms.fields import Text
from rulesets.notation import read_notation, roll_freely
from rulesets.words import listed, who


def free_roll(*, fight_id: int, player: Player, seat: int | None, key: str, notation: str, label: str) -> Post:
    def roll(fight: Fight) -> Post:
        speaker = speaker_for(fight, player, seat)
        _check_live(fight)
        dice = fight.fair_dice()
        events = roll_freely(read_notation(notation), label, seat, dice)
        if speaker and (asked := speaker.asked_roll) and (asked["notation"], asked["label"]) == (notation, label):
            events.insert(0, Event("note", f"As the referee asked, in post {asked['post']}."))
            speaker.asked_roll = None
        return append(fight, Post(fight=fight, seat=speaker, author=player, key=key, events=events, rolls=dice.rolls))

    return once(fight_id, player, key, roll)[0]


def ask_for_roll(*, fight_id: int, player: Player, seats: Collection[int], key: str, notation: str, label: str) -> Post:
    """The dice are named before they fall. It holds up no turn, and replaces what those fighters were asked before."""

    def ask(fight: Fight) -> Post:
        check_may_write(fight, player)
        _check_live(fight)
        if player.pk != fight.referee_id:
            raise Refused("Only the referee can ask for a roll.")
        if not (asked := [seat for seat in fight.cast if seat.number in seats]):
            raise Refused("Choose whom to ask.")
        read_notation(notation)
        if label:
            Text("label", "The label").check(label)
        words = f"The referee asks {listed(who(seat.number) for seat in asked)} to roll {notation}"
        events = [Event("ruling", f"{words}, for “{label}”." if label else f"{words}.")]
        post = append(fight, Post(fight=fight, author=player, key=key, events=events))
        for seat in asked:
            seat.asked_roll = {"notation": notation, "label": label, "post": post.number}
        return post

    return once(fight_id, player, key, ask)[0]


def answer_request(*, fight_id: int, player: Player, seat: int, post: int, rolls: bool) -> None:
    """Makes the roll that `post` asked of a fighter, or leaves it unmade. A second tap does nothing."""
    key = f"asked-{post}-{seat}"
    with locked_fight(fight_id, by=player) as fight:
        speaker = speaker_for(fight, player, seat)
        assert speaker
        asked = speaker.asked_roll
        if asked and asked["post"] != post:
            raise Refused("The referee has asked for another roll since. Look again.")
        if not rolls:
            speaker.asked_roll = None
    if asked and rolls:
        free_roll(
            fight_id=fight_id, player=player, seat=seat, key=key, notation=asked["notation"], label=asked["label"]
        )


def _check_live(fight: Fight) -> None:
    if fight.phase != Phase.LIVE:
        raise Refused("Dice are rolled only while the fight is on.")

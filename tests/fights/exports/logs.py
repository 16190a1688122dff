"""Fights with every kind of post in them, and their exports."""

import json

from fights.core import challenges, log
from fights.core.changes import locked_fight
from fights.core.log import take_state
from fights.exports.record import write_record
from fights.models import Fight, Post
from rulesets import rulings
from rulesets.events import Arithmetic, Event
from rulesets.scripts import replay
from rulesets.words import who
from tests import cast


def record_of(fight):
    return json.loads("".join(write_record(cast.fresh(fight))))


def fetch(client, address):
    """The whole of a download."""
    return client.get(address).getvalue().decode()


def seeded(fight, seed):
    """Fixes the dice of a fight that has rolled none."""
    Fight.objects.filter(pk=fight.pk).update(seed=f"{seed:064x}")
    fight.seats.exclude(salt="").update(salt="pinch")
    return cast.fresh(fight)


def narrate(fight, text, **more):
    with locked_fight(fight.pk) as fight:
        return log.append(fight, Post(fight=fight, key=next(cast.keys), text=text, **more))


def roll_freely(fight, seat, label="for the weather"):
    with locked_fight(fight.pk) as fight:
        dice = fight.fair_dice()
        event = Event("roll", f"{who(seat)} rolls {label}", seat, Arithmetic(6, [dice.roll(6), dice.roll(6)], []))
        post = Post(fight=fight, seat=fight.cast[seat], key=next(cast.keys), rolls=dice.rolls, events=[event])
        return log.append(fight, post)


def rule(fight, ruling, **details):
    move = {"ruling": ruling, **details}
    # Good for taking back the very last move, which is all that these tests do.
    earlier = replay(record_of(fight)).steps[-2].state if ruling == "take_back" else None
    with locked_fight(fight.pk) as fight:
        dice = fight.fair_dice()
        context = rulings.RulingContext(fight.rules, fight.current_state, [seat.side for seat in fight.cast], earlier)
        state, events = context.rule(move, dice)
        take_state(fight, state)
        fight.moves += 1
        facts = {"move": move, "rolls": dice.rolls, "events": events, "state": state, "revision": fight.revision}
        return log.append(fight, Post(fight=fight, key=next(cast.keys), **facts))


def eventful(ada, ben, ruleset, seats=2, seed=0):
    """A finished fight with every kind of post."""
    sides = [seat % 2 for seat in range(seats)]
    fight = cast.challenge(ada, ruleset, sides)
    cast.post(fight, 0, text="Anyone there?")
    fight = seeded(fight, seed)
    for seat in range(1, seats):
        character = cast.fighter((ada, ben)[seat % 2], ruleset, seat % 4)
        challenges.join(fight_id=fight.pk, character=character, seat=seat, salt=f"salt-{seat}")
    narrate(fight, "The bell rings.")
    cast.play_at_random(fight, 2, seed)
    rule(fight, "take_back")
    roll_freely(fight, 1)
    rule(fight, "skip", seat=cast.fresh(fight).standing.waiting[0])
    rule(fight, "note", seat=0, text="Soaked")
    if not cast.play_at_random(fight, 4, seed).has_ended:
        rule(fight, "award", side=1)
    cast.post(fight, 0, text="Well fought.")
    return cast.fresh(fight)


def padded(fight, posts):
    """Repeats the fight's posts until it has that many: enough to read, though no longer to verify."""
    originals = list(fight.posts.values())
    copies = (
        originals[number % len(originals)] | {"id": None, "number": number, "key": f"copy-{number}"}
        for number in range(len(originals) + 1, posts + 1)
    )
    Post.objects.bulk_create(Post(**values) for values in copies)
    Fight.objects.filter(pk=fight.pk).update(last_number=posts)
    return cast.fresh(fight)

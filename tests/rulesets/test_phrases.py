from itertools import chain
from random import Random

import pytest

from rulesets import engine
from rulesets.dice import ScriptedDice, SeededDice
from rulesets.phrases import answers, attempts, moods, outcomes
from rulesets.phrases.blows import Entry
from rulesets.phrases.manners import Manner, manner_of
from rulesets.phrases.outcomes import Outcome
from rulesets.phrases.voice import FRESH_FOR_ROUNDS, Voice
from rulesets.registry import RULESETS
from rulesets.sparring import choose_move
from tests.rulesets.toy import Snowballs

ATTEMPTS = [*attempts.STRIKE, *attempts.BIDE, *attempts.REACT, *chain(*attempts.OWN.values())]
ATTEMPTS += chain(*answers.RETORTS.values())
OUTCOMES = [*outcomes.ANY_DEALT, *outcomes.ANY_TAKEN, *chain(*outcomes.DEALT.values(), *outcomes.TAKEN.values())]
OUTCOMES += chain(*chain(*answers.MINE.values(), *answers.YOURS.values()))
PHRASES = [*ATTEMPTS, *OUTCOMES, *moods.AHEAD, *moods.BEHIND, *moods.LEVEL, *moods.DESPERATE]
PHRASES += chain(*answers.COMING.values(), *answers.NOTICED.values())
ATTACK = {"action": "attack", "attribute": "strength"}
RESIST = {"action": "resist", "attribute": "agility"}


class Duel:
    """A mirror match, in which seat 1 has the voice."""

    def __init__(self, ruleset, faces=(), **options):
        self.ruleset, self.log, self.said = ruleset, [], []
        setup = engine.set_up(ruleset, options, [dict(ruleset.guide.ready_made[0].sheet)] * 2)
        self.opening = self.state = engine.begin(ruleset, setup, ScriptedDice(faces))[0]

    @property
    def voice(self):
        return Voice(self.ruleset, 1, self.opening, self.said, len(self.log))

    def play(self, seat, move, *faces, dice=None):
        dice = dice or ScriptedDice(faces)
        before, (self.state, _) = self.state, engine.advance(self.ruleset, self.state, seat, move, dice)
        self.log.append(Entry(seat, move, [face for _, face in dice.rolls], before, self.state))
        return self

    def words(self, move):
        return self.voice.post(self.log, self.state, move)


def uses(bank, text):
    return any(phrase in text for phrase in bank)


def test_no_phrase_is_part_of_another():
    assert [phrase for phrase in PHRASES if sum(phrase in other for other in PHRASES) > 1] == []


@pytest.mark.parametrize(
    ("move", "faces", "outcome"),
    [
        (ATTACK, (15, 5), Outcome.SOLID),
        (ATTACK, (20, 5), Outcome.HEAVY),
        (ATTACK, (5, 15), Outcome.MISSED),
    ],
)
def test_a_post_tells_how_the_last_blow_went_and_whose_it_was(move, faces, outcome):
    resist = {"action": "resist", "attribute": "endurance"}
    struck = Duel(RULESETS["d20"], first=0).play(0, move).play(1, resist, *faces).words(ATTACK)
    striking = Duel(RULESETS["d20"], first=1).play(1, move).play(0, resist, *faces).play(0, ATTACK).words(RESIST)
    assert uses(outcomes.TAKEN[outcome], struck)
    assert uses(outcomes.DEALT[outcome], striking)
    assert [sum(phrase in text for phrase in OUTCOMES) for text in (struck, striking)] == [1, 1]


@pytest.mark.parametrize(
    ("move", "manner"),
    [
        (ATTACK | {"strong": True}, Manner.HEAVY),
        ({"action": "intimidate", "attribute": "presence"}, Manner.TAUNT),
        ({"action": "defend"}, Manner.GUARD),
    ],
)
def test_a_post_describes_its_move(move, manner):
    assert uses(attempts.OWN[manner], Duel(RULESETS["d20"], first=1).words(move))


@pytest.mark.parametrize(("faces", "went"), [((15, 5), "worked"), ((5, 15), "failed")])
@pytest.mark.parametrize(
    ("action", "attribute", "manner"),
    [
        ("grab", "strength", Manner.GRAPPLE),
        ("push", "strength", Manner.CHARGE),
        ("intimidate", "presence", Manner.TAUNT),
    ],
)
def test_a_post_answers_the_action_that_was_tried(action, attribute, manner, faces, went):
    move, resist = ({"action": each, "attribute": attribute} for each in (action, "resist"))
    theirs = Duel(RULESETS["d20"], first=0).play(0, move)
    assert uses((answers.COMING | answers.RETORTS)[manner], theirs.words(resist))
    assert uses(getattr(answers.YOURS[manner], went), theirs.play(1, resist, *faces).words(ATTACK))
    own = Duel(RULESETS["d20"], first=1).play(1, move).play(0, resist, *faces).play(0, ATTACK)
    assert uses(getattr(answers.MINE[manner], went), own.words(RESIST))


@pytest.mark.parametrize(("action", "manner"), [("interact", Manner.SCENE), ("defend", Manner.GUARD)])
def test_a_move_with_no_roll_is_noticed(action, manner):
    duel = Duel(RULESETS["d20"], first=0).play(0, {"action": action})
    assert uses(answers.NOTICED[manner], duel.words(ATTACK))


def test_an_action_is_known_by_its_name_unless_the_rules_say_otherwise():
    assert manner_of({"action": "shove"}, {}) == Manner.CHARGE
    assert manner_of({"action": "shove"}, {"action=shove": Manner.TRICK}) == Manner.TRICK


def test_a_post_knows_who_is_losing(monkeypatch):
    monkeypatch.setattr("rulesets.phrases.voice.MOOD_CHANCE", 1)
    duel = Duel(RULESETS["d20"], first=0).play(0, ATTACK).play(1, RESIST, 20, 5)
    assert uses(moods.BEHIND, duel.words(ATTACK))
    duel.play(1, {"action": "interact"}).play(0, ATTACK).play(1, RESIST, 20, 5)
    assert uses(moods.DESPERATE, duel.words(ATTACK))


def test_a_plug_in_gets_fitting_words_unasked():
    throw = {"action": "throw", "balls": [{"size": "large"}]}
    duel = Duel(Snowballs()).play(0, throw, 6)
    assert uses(outcomes.TAKEN[Outcome.HEAVY], duel.words(throw))
    assert uses(attempts.STRIKE, duel.words(throw))
    assert uses(attempts.BIDE, duel.words({"action": "hide"}))
    assert uses(outcomes.DEALT[Outcome.MISSED], duel.play(1, throw, 1).play(0, {"action": "hide"}).words(throw))


def test_a_hit_that_is_shrugged_off_is_not_told_as_a_wound():
    duel = Duel(RULESETS["d100"], faces=(1, 99), min_damage=True)
    duel.play(0, {"action": "attack", "attacks": [{"with": "bolt", "target": 1}]}, 40)
    assert uses(answers.YOURS[Manner.SPELL].worked, duel.words({"answers": [{}], "action": "pass"}))
    assert uses(outcomes.TAKEN[Outcome.BLOODLESS], duel.words({"answers": [{"fate": True}], "action": "pass"}))


@pytest.mark.parametrize("level", ["easy", "fair"])
@pytest.mark.parametrize("ruleset", [*RULESETS.values(), Snowballs()], ids=lambda ruleset: ruleset.key)
def test_no_phrase_comes_twice_in_twenty_rounds(ruleset, level):
    duel = Duel(ruleset, **{"d100": {"faces": (1, 99)}, "snowballs": {}}.get(ruleset.key, {"first": 0}))
    random, last_said, rounds = Random(1), {}, 0
    while rounds < FRESH_FOR_ROUNDS + 5:
        seat = ruleset.waiting(engine.load(ruleset, duel.state))[0]
        move = choose_move(ruleset, duel.state, (0, 1), seat, level if seat else "easy", random.random())
        if seat == 1:
            text = duel.words(move)
            assert uses([*ATTEMPTS, *moods.FALLING], text)
            for phrase in (phrase for phrase in PHRASES if phrase in text):
                assert rounds - last_said.get(phrase, -99) > FRESH_FOR_ROUNDS, phrase
                last_said[phrase] = rounds
            duel.said.append((duel.state, text))
        working = engine.load(ruleset, duel.play(seat, move, dice=SeededDice(random)).state)
        if working.result:  # the blow is dropped, so that the fight goes on
            duel.state = duel.log.pop().before
            working = engine.load(ruleset, duel.state)
        for each in (0, 1):
            ruleset.set_meter(working, each, ruleset.status(working, each).meters[0].key, duel.voice.starting_hp[each])
        duel.state = engine.store(ruleset, working, duel.state)
        rounds = len(duel.said) if ruleset.rounds_played(working) is None else ruleset.rounds_played(working)
    assert len(last_said) > FRESH_FOR_ROUNDS

"""Each part of the format that the examples' worked exchanges do not reach."""

from random import Random

import pytest

from rulesets import engine, rulebook
from rulesets.cues.suggestion import suggested_move
from rulesets.dice import ScriptedDice
from rulesets.errors import Illegal
from rulesets.forms.answers import JsonAnswers
from rulesets.phrases.blows import Entry
from rulesets.phrases.voice import Voice
from rulesets.scripts import play_entry
from rulesets.sparring import LEVELS, choose_move
from rulesets.sparring.fights import spar
from tests.rulesets.rulebook.books import DUEL, book, example, fight

A, B, C = 0, 1, 2
WAITING = '\nactions.wait.target = "none"\n'
MELEE = "most_fighters = 8\n" + DUEL + "actions.hit.steps.lose.target.hp = 20" + WAITING


def rule(bout, **ruling):
    step = play_entry(bout.ruleset, bout.setup, bout.state, ruling, None)
    bout.state, bout.events = step.state, step.events
    return bout


@pytest.mark.parametrize(
    ("lasting", "posts"),
    [
        ("turns = 2", 3),
        ('turns = 2, whose = "giver"', 4),
        ('until = "next turn", whose = "giver"', 1),
        ("rounds = 1", 1),
    ],
)
def test_an_effect_lasts_by_the_turns_of_the_fighter_that_it_names(lasting, posts):
    bout = fight(book(f'{DUEL}effects.cursed = {{ {lasting} }}\nactions.curse.steps.give = "target.cursed"{WAITING}'))
    bout.play(A, "curse")
    for _ in range(posts):
        assert bout.tags(B) == ["Cursed"]
        bout.play(*bout.waiting, "wait")
    assert bout.tags(B) == []


def test_an_effect_ticks_stacks_and_can_end_the_fight():
    poison = 'effects.poison = { stacks = true, turn_starts.lose.hp = "7 * poison" }\n'
    bout = fight(book(f'{DUEL}{poison}actions.sting.steps.give = "target.poison"{WAITING}'))
    assert bout.play(A, "sting").hp == [20, 13]
    assert bout.play(B, "wait").play(A, "sting").winners == [A]


def test_an_effect_bars_an_action_and_a_step_skips_a_turn():
    actions = 'actions.hex.steps.give = "target.mute"\nactions.stun.steps.skip = "target"'
    bout = fight(book(f'{DUEL}effects.mute.bars = "hex"\n{actions}{WAITING}'))
    assert "barred by Mute" in bout.play(A, "hex").refusal(B, "hex")
    assert bout.play(B, "stun").waiting == [B]
    assert "Ash misses a turn." in bout.texts


def test_a_pick_brings_its_actions():
    classes = 'lists.classes = { mage = { actions = "bolt" }, monk = {} }\nsheet.class.from = "classes"\n'
    bout = fight(book(f"{DUEL}{classes}actions.bolt = {{}}{WAITING}"), {"class": "mage"}, {"class": "monk"})
    assert 'can be "wait" here, not "bolt"' in bout.play(A, "bolt").refusal(B, "bolt")


def test_the_order_can_be_rolled_each_round():
    bout = fight(book(f'{DUEL}turns = {{ order = "d6", reorder = true }}{WAITING}'), dice=[3, 3, 6, 1])
    assert bout.play(A, "wait").play(B, "wait", 2, 5).waiting == [B]


def test_overtime_goes_on_until_someone_leads():
    ending = 'ending = { rounds = 1, score = "goals", overtime = true }\n'
    bout = fight(book(f"meters.goals = 0\n{ending}actions.shoot.steps.gain.goals = 1{WAITING}"))
    bout.play(A, "wait").play(B, "wait")
    assert bout.play(A, "wait").play(B, "shoot").winners == [B]


def test_a_fighter_with_no_move_passes():
    bout = fight(book(f"{DUEL}actions.shout.uses = 1")).play(A, "shout").play(B, "shout")
    assert "no uses are left" in bout.refusal(A, "shout")
    assert bout.play(A, "no_move").waiting == [B]


def test_eight_fight_each_for_themselves_until_one_is_left():
    bout = fight(book(MELEE), seats=8)
    for seat in (0, 2, 4, 6):
        bout.play(seat, "hit", target=seat + 1)
    assert "not 1" in bout.refusal(0, "hit", target=1)
    assert bout.play(0, "hit", target=2).play(4, "hit", target=0).play(6, "hit").winners == [6]


def test_a_team_wins_with_its_fallen_and_a_concession_leaves_the_rest_fighting():
    bout = fight(book(MELEE), seats=4, sides=[0, 1, 2, 0]).play(A, "concede")
    assert (bout.winners, bout.waiting) == (None, [B])
    assert bout.play(B, "hit", target=C).play(3, "hit").winners == [0, 3]


def test_a_ruling_awards_any_side_and_cannot_end_the_fight_by_a_meter():
    bout = fight(book(MELEE), seats=3)
    with pytest.raises(Illegal, match="from 1 to 20"):
        rule(bout, ruling="meter", seat=A, meter="hp", value=0)
    assert rule(bout, ruling="meter", seat=A, meter="hp", value=1).hp == [1, 20, 20]
    assert rule(bout, ruling="award", side=2).winners == [C]


def test_secret_moves_change_nothing_until_all_are_in_and_a_concession_can_complete_them():
    bout = fight(book(MELEE + "turns.secret = true"), seats=3)
    assert (bout.standing.sealed, bout.waiting) == (True, [A, B, C])
    assert bout.play(A, "hit", target=B).play(B, "wait").hp == [20, 20, 20]
    assert bout.play(C, "concede").winners == [A]


@pytest.mark.parametrize("level", LEVELS)
def test_the_sparring_partner_does_not_look_at_a_secret_move(level):
    def answers_to(move):
        bout = fight(rulebook.starter("secret-moves")).play(A, move)
        return [choose_move(bout.ruleset, bout.state, [0, 1], B, level, seed)["action"] for seed in range(8)]

    assert answers_to("strike") == answers_to("feint")
    assert len(set(answers_to("guard"))) > 1


@pytest.mark.parametrize("level", ["fair", "hard"])
def test_the_sparring_partner_takes_the_blow_that_wins(level):
    bout = fight(example("fixed-powers"), *[{"strength": 0, "defence": 0, "speed": 0}] * 2, first=A)
    bout.state["fighters"][B]["meters"]["health"] = 55
    assert choose_move(bout.ruleset, bout.state, [0, 1], A, level, 0) == {"action": "special"}


def card(tactics):
    return {"tactics": tactics, "writing": 5, "fair_play": 5}


@pytest.fixture
def to_be_judged():
    return fight(rulebook.starter("judged"), rounds=1, judges=3).play(A, "post").play(B, "post")


def test_every_judge_is_waited_for(to_be_judged):
    bout = to_be_judged
    assert (bout.standing.judges, bout.standing.sealed, bout.waiting) == ([0, 1, 2], True, [])
    bout.judge(card(9), card(1), judge=2)
    with pytest.raises(Illegal, match="Nothing is owed by judge 2"):
        bout.judge(card(9), card(1), judge=2)
    assert bout.judge(card(4), card(5)).judge(card(4), card(5), judge=1).winners == [A]


def test_an_absent_judge_can_be_dropped(to_be_judged):
    bout = to_be_judged.judge(card(4), card(5)).judge(card(4), card(5), judge=1)
    assert rule(bout, ruling="drop_judge", judge=2).winners == [B]


def test_with_votes_each_judge_counts_once():
    text = 'ending.rounds = 1\njudging = { judges = 3, combine = "votes", marks.style.most = 10 }'
    bout = fight(book(text)).play(A, "post").play(B, "post").judge({"style": 10}, {"style": 0})
    assert bout.judge({"style": 4}, {"style": 5}, judge=1).judge({"style": 4}, {"style": 5}, judge=2).winners == [B]


def test_a_post_that_only_passes_the_turn_names_no_target():
    assert fight(rulebook.starter("open-table"), seats=3).play(A, "post").waiting == [B]


def test_a_post_at_the_open_table_changes_counters_and_carries_a_roll():
    bout = fight(rulebook.starter("open-table"), counters=[{"name": "HP", "start": 10}])
    bout.play(A, "post", 4, changes=[{"seat": B, "counter": "HP", "by": -3}], roll="d6+1")
    assert (bout.meters("HP"), bout.waiting, bout.events[-1].dice.total) == ([10, 7], [B], 5)
    assert "stops short" in bout.refusal(B, "post", roll="d6+")


def test_a_skipped_fighter_does_the_least():
    sheet = {"bonus_health": 0, "bonus_mana": 0, "bonus_luck": 0}
    bout = fight(example("lucky-points"), sheet, sheet, first=A, dice=[1, 1, 5, 6, 7, 8])
    assert rule(bout, ruling="skip", seat=A, dice=[1, 2, 3, 4]).waiting == [B]


@pytest.mark.parametrize("name", ["five-dice", "hidden-blades", "lucky-points", "fixed-powers", "open-dice"])
def test_a_whole_move_is_checked_as_its_prompt_would_check_it(name):
    """`engine.checked` lets the prompt offer only what the move names. Moves that were legal earlier are tried."""
    rules = example(name)
    setup = engine.set_up(rules, {}, [dict(each.sheet) for each in rules.guide.ready_made])
    fought = spar(rules, setup, ["easy"] * 2, name, most_moves=30)
    moves = [{key: value for key, value in entry.items() if key not in ("by", "dice")} for entry in fought.moves]
    state, _ = engine.begin(rules, setup, ScriptedDice(fought.dice))
    for entry in fought.moves:
        for move in Random(0).sample(moves, min(8, len(moves))):
            is_offered = engine.move_form(rules, state, entry["by"], JsonAnswers(move, rules.occasional_keys)).ok
            assert is_offered == is_accepted(rules, state, entry["by"], move), move
        state = play_entry(rules, setup, state, entry, None).state


def test_an_action_whose_question_nobody_can_answer_is_refused_whatever_its_target():
    hexing = 'actions.hex = { target = "anyone", ask.power = { least = 1, most = "mana" } }'
    bout = fight(book(f"{DUEL}meters.mana = 0\n{hexing}{WAITING}"))
    for aim in ({}, {"target": B}):
        assert "Hex: Power must be 1 or more" in bout.refusal(A, "hex", power=1, **aim)


def test_a_roll_names_a_modifier_for_the_players_own_thing():
    sheet = "sheet.skills = { most = 2, each.value.most = 5 }\n"
    action = 'actions.use = { ask.skill.from = "skills", steps = { roll = "attack", dice = "d20 + skill.value" } }'
    bout = fight(book(DUEL + sheet + action), *[{"skills": [{"name": "Flare", "value": 3}]}] * 2)
    assert bout.play(A, "use", 10, skill="Flare").lines[-1] == "🎲 Ash's attack roll: d20 (10) + 3 Flare = 13"


def test_a_ruling_writes_both_of_its_numbers_with_a_minus_sign():
    bout = fight(book('meters.luck = { start = -1, least = "none" }'))
    assert rule(bout, ruling="meter", seat=A, meter="luck", value=-2).texts == ["Change Ash's Luck from −1 to −2."]


def is_accepted(rules, state, seat, move):
    try:
        engine.checked(rules, engine.load(rules, state), seat, move)
    except Illegal:
        return False
    return True


def test_the_words_of_a_post_suggest_an_action_by_its_label_or_an_alias():
    bout = fight(book(f'{DUEL}actions.bite.aliases = "fangs"\nactions.kick = {{}}'))
    for text, action in [("She kicks him in the shin.", "kick"), ("He goes in with his fangs.", "bite")]:
        assert suggested_move(bout.ruleset, bout.state, A, {}, text).move == {"action": action}


@pytest.mark.parametrize("key", rulebook.PLAYABLE_STARTERS)
def test_the_sparring_partner_has_words_for_every_move(key):
    rules = rulebook.starter(key)
    setup = engine.set_up(rules, {}, [{}, {}])
    fought = spar(rules, setup, ["fair"] * 2, key, most_moves=6)
    opening, _ = engine.begin(rules, setup, ScriptedDice(fought.dice))
    state, log = opening, []
    for entry in fought.moves:
        move = {key: value for key, value in entry.items() if key not in ("by", "dice")}
        assert Voice(rules, entry["by"], opening, [], 0).post(log, state, move)
        before, state = state, play_entry(rules, setup, state, entry, None).state
        log.append(Entry(entry["by"], move, entry["dice"], before, state))


def test_the_rules_page_says_what_the_file_does():
    sections = {section.title: section for section in rulebook.starter("first-to-three").guide.sections}
    assert sections["Attack"].paragraphs == [
        "You make your attack roll with d20.",
        "The target makes their defence roll with d20.",
        "If your attack roll is more than the target's defence roll: “A hit.” You gain 1 Hit. Otherwise, “No hit.”",
    ]
    assert sections["How it ends"].paragraphs[0] == "You win when you have at least 3 Hits."
    [grid] = (section.table for section in example("hidden-blades").guide.sections if section.title == "The grid chart")
    assert dict(zip(grid[0], grid[-1], strict=True))["Attack 5"] == "0.5"

"""Each file in `examples/rulebooks/` passes the check, and plays the exchange that its rules page works through."""

import pytest

from rulesets.commands import check_ruleset
from tests.rulesets.rulebook.books import EXAMPLES, example, fight

A, B = 0, 1


@pytest.mark.long
@pytest.mark.parametrize("name", EXAMPLES)
def test_it_passes_the_check_with_no_warning(name, capsys):
    assert check_ruleset.main([str(EXAMPLES[name]), "--fights", "8"]) == 0
    assert "warning" not in capsys.readouterr().out


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_is_named_after_its_title_and_says_what_it_leaves_to_people(name):
    rules = example(name)
    assert rules.guide.name.lower().replace(" ", "-") == name
    assert rules.text.startswith("# Left to people: ")
    assert f"test_{name.replace('-', '_')}" in globals()


def test_damage_chart():
    bout = fight(example("damage-chart"), {"sides": 30}, {}, dice=[5, 2])
    assert bout.play(A, "attack", 27, 16).play(B, "attack", 20, 9).meters("health") == [28, 16]

    bout = fight(example("damage-chart"), {"sides": 100, "dice": 4}, {"sides": 100, "dice": 4}, first=A)
    assert bout.play(A, "attack", 89, 90, 100, 14).meters("health") == [100, 100 - 15 - 16 - 26]
    bout.play(B, "attack", 100, 100, 100, 1).play(A, "attack", 100, 100, 1, 1)
    assert bout.waiting == [B]
    assert bout.play(B, "attack", 100, 1, 1, 1).winners == []


def test_risky_abilities():
    bout = fight(example("risky-abilities"), {"abilities": [{"name": "Wildfire", "risky": True}]}, {}, dice=[5, 2])
    assert bout.play(A, "use_an_ability", 3, ability="Wildfire").play(B, "attack", 5).meters("health") == [26, 25]
    for left in ("3 turns", "2 turns", "1 turn"):
        assert f"ready again in {left}" in bout.refusal(A, "use_an_ability", ability="Wildfire")
        bout.play(A, "attack", 1).play(B, "attack", 1)
    assert bout.play(A, "use_an_ability", 1, ability="Wildfire").meters("health") == [21, 25]


def test_one_dodge():
    bout = fight(example("one-dodge")).play(A, "fight", attacks=3).play(B, "fight", avoid=True, soften=True, attacks=2)
    assert (bout.meters("hits_taken"), bout.meters("softened")) == ([0, 1], [0, 1])
    for seat in (A, B, A, B):
        bout.play(seat, "fight", avoid=True, attacks=1)
    assert bout.play(A, "fight").judge({}, {"less_hurt": True}).winners == [B]


def test_under_threshold():
    bout = fight(example("under-threshold")).play(A, "fight").play(B, "fight", 4, 30)
    assert bout.meters("wounds") == [0, 1]
    assert [(stat.label, stat.value) for stat in bout.standing.fighters[B].stats] == [("Threshold", 48)]
    assert bout.play(B, "fight").play(A, "fight", 40, 50).meters("wounds") == [0, 2]
    assert bout.play(A, "fight").play(B, "fight", 60, 99).meters("wounds") == [0, 2]
    assert bout.play(A, "fight").play(B, "fight", 5, 20, 77).winners == [A]


def test_critical_chain():
    bout = fight(example("critical-chain"), dice=[80, 20])
    assert bout.play(A, "attack", 95).meters("health") == [5, 3]
    assert [event.stage for event in bout.events if event.stage] == ["Critical hit"]
    assert bout.play(A, "attack", 60).play(B, "attack", 33).meters("health") == [5, 2]


def test_five_dice():
    flare = {"name": "Flare", "element": "fire", "charges": 1}
    sheets = {"stage": "adult", "skills": [flare]}, {"stage": "youth", "weaknesses": ["fire"]}
    bout = fight(example("five-dice"), *sheets, first=A)
    assert bout.play(A, "attack", 4, 4, 4, 4, 3, *[4] * 5, skill="Flare").meters("health") == [50, 42]
    assert bout.play(B, "attack", *[3] * 10).meters("health") == [50, 42]
    assert "no uses are left" in bout.refusal(A, "attack", skill="Flare")
    assert fight(example("five-dice"), *sheets, sheets[1], first=A).meters("health") == [100] * 3


def test_magic_rider():
    bout = fight(example("magic-rider"), dice=[15, 4]).play(A, "attack", 7, 8, with_magic=True).play(B, "attack", 10)
    assert (bout.meters("health"), bout.meters("mana")) == ([8, 7], [7, 10])
    bout.play(A, "attack", 1, 10, with_magic=True).play(B, "attack", 1).play(A, "attack", 6, 10, with_magic=True)
    assert (bout.meters("health"), bout.meters("mana")) == ([8, 4], [0, 10])


def test_coin_strike():
    bout = fight(example("coin-strike"))
    assert bout.play(A, "burst", 2, 10, 21, 4).meters("health") == [100, 65]
    assert bout.play(B, "strong", 1, 41).meters("health") == [100, 45]
    assert "once in any three attacks" in bout.refusal(A, "burst")
    assert "ready again" in bout.play(A, "basic", 2, 1).refusal(B, "strong")


def test_scored_dice():
    sheets = {"full_health": 65, "attack": 6, "damage": 7}, {"full_health": 62.5, "defence": 9.5, "damage": 7}
    bout = fight(example("scored-dice"), *sheets)
    assert bout.play(A, "attack", 9, 2, 3).meters("health") == [65, 52.5]
    bout.play(B, "attack", 9, 2, 3).play(A, "attack", 2, 1).play(B, "attack", 9, 2, 3)
    assert bout.play(A, "attack", 2, 1).meters("health") == [45, 52.5]
    assert bout.play(B, "attack", 1, 1, 6).meters("health") == [45, 46]
    bout.state["fighters"][B]["meters"]["health"] = 41
    bout.judge({"realism": 2, "emotion": 1, "prose": 1}, {"realism": 4, "emotion": 2, "prose": 3})
    assert bout.texts[-1] == "The score is Ash 49 to Birch 50."
    assert bout.winners == [B]


def test_even_hits():
    bout = fight(example("even-hits")).play(A, "attack").play(B, "defend", 6, 2)
    assert (bout.meters("health"), bout.meters("stamina")) == ([100, 80], [94, 98])


def test_three_strikes():
    bout = fight(example("three-strikes"), dice=[12, 3])
    assert bout.play(A, "attack", 14, 9).meters("health") == [3, 2]
    assert bout.play(B, "attack", 11, 11).texts[-2:] == ["Attack: good. Defence: good.", "A stalemate."]
    assert bout.meters("health") == [3, 2]


def test_morale_duel():
    bout = fight(example("morale-duel")).play(A, "fight").play(B, "fight", 20, 11, 3, 4, 12)
    assert (bout.meters("morale"), bout.tags(B)) == ([30, 23], ["Injured"])
    assert bout.play(A, "fight").play(B, "fight", 12, 14).meters("morale") == [30, 23]
    assert bout.play(A, "fight").play(B, "fight", 1, 20).winners == [B]


def test_action_budget():
    bout = fight(example("action-budget"), dice=[6, 1]).play(A, "combination", 5, 6, 2).play(B, "dodge", 3)
    assert (bout.meters("health"), bout.meters("points")) == ([10, 6], [1, 1])
    assert "needs 2 Action points, you have 1" in bout.refusal(B, "heavy")


def marks(attack, damage, defence, **more):
    return {"attack": attack, "damage": damage, "defence": defence, **more}


def test_weighted_spar():
    bout = fight(example("weighted-spar"), {"weight": 150}, {"weight": 100})
    for mine, theirs in [((4, 4, 3), (4, 4, 4)), ((3, 3, 3), (4, 3, 3)), ((4, 4, 4), (4, 3, 3))]:
        bout.play(A, "post").play(B, "post").judge(marks(*mine), marks(*theirs))
    assert (bout.texts[-1], bout.winners) == ("The score is Ash 35 to Birch 34.", [A])

    bout = fight(example("weighted-spar"))
    bout.play(A, "post").play(B, "post").judge(marks(5, 5, 5, foul=True), marks(0, 0, 0))
    assert bout.texts[-1] == "Ash is warned."
    assert bout.play(A, "post").play(B, "post").judge(marks(5, 5, 5, foul=True), marks(0, 0, 0)).winners == [B]


def test_hidden_blades():
    bout = fight(example("hidden-blades")).play(A, "fence", move="attack_2")
    assert bout.standing.sealed
    assert bout.play(B, "fence", move="defence_3", flourish=True).meters("score") == [0, 1]
    assert "ready again" in bout.refusal(A, "fence", move="attack_2")
    bout.play(A, "fence", move="attack_4").play(B, "fence", move="attack_4")
    assert (bout.meters("score"), bout.meters("flourishes")) == ([1, 2], [2, 1])
    assert bout.play(A, "fence", move="retreat").play(B, "fence", move="attack_5").meters("score") == [1.5, 2]


def test_first_three():
    bout = fight(example("first-three"), dice=[60, 40])
    for seat in (A, B, A, B):
        bout.play(seat, "attack", 50, 50, 2, 1)
    assert bout.play(A, "attack", 48, 73).meters("points") == [2, 2]
    assert (bout.play(B, "attack", 66, 12).meters("points"), bout.winners) == ([2, 3], [B])


def test_lucky_points():
    sheet = {"bonus_health": 0, "bonus_mana": 0, "bonus_luck": 0}
    bout = fight(example("lucky-points"), sheet, sheet, dice=[1, 7, 6, 2, 9, 2, 3, 4])
    bout.play(A, "assign", 4, 1, 5, 6, for_frailty="first_die", for_luck="second_die")
    bout.play(B, "assign", for_frailty="first_die", for_luck="second_die")
    assert [bout.meters(key) for key in ("frailty", "luck", "mana")] == [[6, 4], [2, 1], [7, 11]]
    assert bout.play(A, "attack", 5).play(A, "double").play(B, "let_it_be").meters("health") == [30, 28]
    bout.play(B, "cast_for_health", 3, power=2)
    assert (bout.meters("health"), bout.meters("mana")) == ([30, 38], [7, 9])


def test_triple_test():
    bout = fight(example("triple-test"), {"strength": 60, "speed": 51}, {"agility": 50})
    assert "too far away" in bout.refusal(A, "attack")
    assert bout.play(A, "close_in").play(A, "attack", 12, 58, 77, 9, 44, 91).meters("health") == [100, 80]
    assert bout.play(B, "contest", 1, 99, 99, 1, 99, 99, stat="speed").texts[-1] == "Ash wins the contest."


def test_open_dice():
    bout = fight(example("open-dice"), {"dexterity": 11}, {"defence": 11, "full_health": 20, "weapon": "paired"})
    bout.play(A, "attack", 6, 3, 4, 2, 3)
    assert bout.meters("health") == [20, 14]
    # B's own turn has begun, which lifts both the fatigue and the lowered defence.
    assert bout.texts[-2:] == ["Pressed ends for Birch.", "Birch loses 3 Fatigue, and has 0/100."]
    assert bout.meters("fatigue") == [3, 0]
    assert bout.play(B, "attack", 2, 1, 2, 1).meters("health") == [20, 14]  # 11 against 11, then 10 against 10


def test_energy_loss():
    assert fight(example("energy-loss")).play(A, "attack", 4).play(B, "attack", 1).meters("energy") == [100, 85]


def test_three_lines():
    bout = fight(example("three-lines"))
    attacker, defender = B, A  # the challenged player attacks first
    assert bout.play(defender, "guard", line="low").play(attacker, "attack", line="high").meters("reaction") == [18, 21]
    bout.play(defender, "attack", line="middle").play(attacker, "look")
    assert (bout.meters("reaction"), bout.waiting, bout.standing.sealed) == ([18, 20], [attacker], False)
    bout.play(attacker, "meet").state["fighters"][defender]["meters"]["reaction"] = 2
    assert bout.play(defender, "guard", line="low").play(attacker, "attack", line="high").winners == [attacker]


def test_coin_fencing():
    heads, tails = 2, 1
    bout = fight(example("coin-fencing"), dice=[heads, tails])
    assert bout.play(A, "lunge").play(B, "parry", heads).meters("points") == [1, 0]
    assert bout.play(A, "thrust").play(B, "parry", tails).meters("points") == [1, 1]
    assert (bout.tags(A), bout.tags(B)) == ([], ["Attacker"])


def test_split_points():
    bout = fight(example("split-points"), dice=[15, 4])
    bout.play(A, "divide", for_offence=7).play(B, "divide", for_offence=5)
    assert bout.play(A, "attack", 9, 8).play(B, "attack", 10, 14).meters("health") == [4, 3]


def test_written_logic():
    bout = fight(example("written-logic"), {"powers": [{"name": "Fire bolt", "preparations": 1}]}, {})
    bout.play(A, "introduce").play(B, "introduce")
    assert "not prepared" in bout.refusal(A, "attack", power="Fire bolt", words=200)
    bout.play(A, "prepare").play(B, "prepare").play(A, "attack", power="Fire bolt", words=200)
    assert bout.play(B, "avoid", words=70).texts[-1] == "The defence is too short, and fails."
    assert bout.play(A, "connect").play(B, "attack", words=200).play(A, "avoid", words=100).waiting == [A]
    assert "connect" not in [option.value for option in bout.fields(A)["action"].options]


def test_raw_damage():
    bout = fight(example("raw-damage"), dice=[7, 2])
    assert bout.standing.duties[A].least_words == 50
    assert bout.play(A, "attack", 20).play(B, "attack", 1).meters("health") == [50, 22]
    assert bout.play(A, "attack", 13).meters("health") == [50, 9]
    assert "Birch dies." in bout.play(B, "attack", 2).play(A, "attack", 9, 3).texts
    assert fight(example("raw-damage"), floor=30, first=A).play(A, "attack", 20).winners == [A]


def test_fifteen_sides():
    nothing = dict.fromkeys(example("fifteen-sides").book.sheet, 0)
    sheets = nothing | {"ranged_attack": 5}, nothing | {"ranged_defence": 5, "vitality": 2}
    bout = fight(example("fifteen-sides"), *sheets, dice=[9, 3]).play(A, "attack", style="ranged")
    assert bout.judge(defender="favourable", dice=[11, 7]).meters("health") == [5, 6]
    assert [event.dice.total for event in bout.events if event.dice] == [13, 12]


def test_round_marks():
    bout = fight(example("round-marks")).play(A, "post").play(B, "post", hit=True).play(A, "post").play(B, "post")
    assert "hit at least once" in bout.refusal(A, "post")
    earned = {"attacks": 4, "defences": 3, "injuries": 3, "realism": 4, "fair_play": 5, "clarity": 4}
    void = {f"round_{number}": {"foul": True} for number in (1, 2, 3)}
    bout.play(A, "post", hit=True).play(B, "post").judge(void | {"round_1": earned}, void)
    assert (bout.texts[-1], bout.winners) == ("The score is Ash 23 to Birch 0.", [A])


def test_banded_phases():
    bout = fight(example("banded-phases"), dice=[15, 4])
    assert bout.play(A, "attack", 20).play(B, "attack", 9).meters("health") == [19, 17]
    assert bout.play(A, "defend", 13).play(B, "defend", 4).meters("health") == [19, 15]


def test_fixed_powers():
    sheets = {"strength": 3, "defence": 0, "speed": 0}, {"strength": 0, "defence": 2, "speed": 2}
    bout = fight(example("fixed-powers"), *sheets, dice=[70, 30]).play(A, "heavy").play(B, "dodge", 3)
    assert [bout.meters(key) for key in ("health", "energy", "dodges")] == [[200, 150], [42, 50], [0, 1]]


def test_five_rounds():
    def card(attacks, defence, realism):
        return {"attacks": attacks, "defence": defence, "realism": realism}

    bout = fight(example("five-rounds"))
    for theirs in (7, 8, 8, 8):
        bout.play(A, "post").play(B, "post").judge(card(7, 7, 8), card(theirs, 7, 8))
    assert [status.tags[0].figure for status in bout.standing.fighters] == ["88", "91"]
    bout.play(A, "post").play(B, "post").judge(card(9, 8, 8), card(6, 7, 7))
    assert (bout.texts[-1], bout.winners) == ("The score is Ash 113 to Birch 111.", [A])

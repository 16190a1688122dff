import msgspec
import pytest

from rulesets.errors import Illegal
from tests.rulesets.d100.arena import CRITICAL, HIT, MISS, Arena

PSYCHIC = {"school": "psychic", "emotions": ["anger", "fear"]}
ZAP = {"name": "Zap", "on": "enemy", "damage": 4, "cost": 15}


def custom(pattern, name="Trick", **details):
    return {"custom": [{"name": name, "description": "A trick.", "pattern": pattern, **details}]}


def afflicted(means, **sheet):
    """Ash has doubled this onto Birch, whose teammate Dogwood has yet to post."""
    return Arena(sheet, {}, {}, {}).attack(0, means, CRITICAL, target=1).rest(2, 1)


def cleanse(fight, turns):
    for _ in range(turns):
        fight.cast(3, "cleanse", target=1).rest(0, 2, 1)
    return fight


@pytest.mark.parametrize("means", ["panic", "fury"])
def test_cleanse_takes_three_turns_running_and_is_paid_for_once(means):
    fight = cleanse(afflicted(means), 2)
    assert (fight.tags(1), fight.figures(3)) == ([means.title()], {"Cleansing": "2 of 3"})
    assert (cleanse(fight, 1).tags(1), fight.tags(3), fight.mana[3]) == ([], [], 116)


@pytest.mark.parametrize(("mental", "left"), [(True, []), (False, ["Trick"])])
def test_cleanse_ends_a_custom_effect_only_if_it_is_mental(mental, left):
    assert cleanse(afflicted("Trick", **custom("debuff", stat="luck", mental=mental)), 3).tags(1) == left


def test_cleanse_is_broken_by_a_hit_a_pause_or_another_target():
    struck = afflicted("panic").cast(3, "cleanse", target=1).attack(0, "weapon", HIT, target=3).rest(2, 1)
    paused = cleanse(afflicted("panic"), 1).rest(3, 0, 2, 1)
    turned = cleanse(afflicted("panic"), 1).cast(3, "cleanse").rest(0, 2, 1)
    for fight in (struck, paused, turned):
        assert cleanse(fight, 1).figures(3) == {"Cleansing": "1 of 3"}


def test_cleanse_goes_on_with_no_mana_left():
    fight = Arena({"magic": 4}, {}, {}).cast(0, "spirit").rest(2, 1).cast(0, "mend").rest(2, 1)
    fight.cast(0, "cleanse", target=2).rest(2, 1)
    assert "needs 10 mana" in fight.refusal(0, "cast", ability="cleanse", target=0)
    assert fight.cast(0, "cleanse", target=2).figures(0) == {"Cleansing": "2 of 3"}


def test_custom_damage_is_a_quarter_of_magic_for_10_mana():
    fight = Arena(custom("damage")).attack(0, "Trick", HIT).rest(1)
    assert (fight.hp, fight.mana[0]) == ([11, 8], 110)


@pytest.mark.parametrize(("size", "rounds"), [(3, "3 rounds"), (2, "4 rounds"), (1, "5 rounds")])
def test_a_smaller_custom_change_lasts_longer(size, rounds):
    debuffed = Arena(custom("debuff", stat="magic", size=size)).attack(0, "Trick", HIT).rest(1)
    assert (debuffed.stats(1), debuffed.figures(1)) == ({"Magic": 12 - size}, {"Trick": rounds})
    helped = Arena(custom("bonus", stat="magic", size=size)).cast(0, "Trick")
    assert (helped.stats(0), helped.figures(0)) == ({"Magic": 12 + size}, {"Trick": rounds})


def test_a_strong_custom_change_lasts_one_round():
    fight = Arena(custom("cripple", stat="vitality"), custom("double", "Surge", stat="strength"))
    fight.attack(0, "Trick", HIT).cast(1, "Surge")
    assert fight.stats(1) == {"Strength": 16, "Vitality": 1}
    assert (fight.rest(0).stats(1), fight.rest(1).stats(1)) == ({"Strength": 16}, {})


def test_custom_healing_is_a_fifth_of_magic():
    assert Arena({}, custom("heal")).attack(0, "bolt", HIT).cast(1, "Trick").hp == [11, 10]


def test_a_custom_shield_stops_3_beside_an_ice_sheet():
    fight = Arena(custom("shield"), {"magic": 16}).cast(0, "Trick").rest(1).cast(0, "ice_sheet")
    assert (fight.attack(1, "bolt", CRITICAL).rest(0).hp[0], fight.tags(0)) == (9, [])


@pytest.mark.parametrize(
    ("sheet", "rule"),
    [
        (custom("damage", "Bolt"), "already something called"),
        ({"custom": custom("damage")["custom"] * 2}, "already something called"),
        ({"custom": [custom("heal", f"Trick {n}")["custom"][0] for n in range(5)]}, "at most 4"),
        (custom("panic"), "Only a psychic"),
        (custom("debuff"), "stat"),
        ({"school": "psychic", "emotions": ["fear"]}, "exactly 2"),
    ],
)
def test_an_illegal_custom_ability_or_psychic_is_refused(sheet, rule):
    with pytest.raises(Illegal, match=rule):
        Arena(sheet)


def test_a_first_move_is_told_that_it_accepts_custom_abilities():
    assert "first move accepts" in str(Arena({}, custom("heal")).fields(0).keys())


def proposed(*sheets, turn=None, **invention):
    return Arena(*sheets).play(0, "improvise", invention=ZAP | invention, **turn or {})


def test_an_improvised_attack_is_rolled_only_once_accepted_and_then_needs_no_asking():
    fight = proposed()
    assert (fight.waiting, fight.mana[0], fight.figures(0)) == ([1], 105, {"Zap": "proposed"})
    assert "accepted or refused first" in fight.refusal(1, "pass")
    fight.play(1, "accept", HIT, ability="Zap")
    assert (fight.chances, fight.rest(1).hp, fight.mana[0]) == ([75], [11, 7], 105)
    assert (fight.attack(0, "Zap", HIT).rest(1).hp, fight.mana[0]) == ([11, 3], 93)


def test_a_refusal_gives_back_the_mana_and_the_action_but_repeats_no_step():
    fight = Arena().cast(0, "haste").rest(1).play(0, "improvise", invention=ZAP).play(1, "refuse", ability="Zap")
    assert (fight.waiting, fight.mana[0]) == ([0], 83)
    assert "Zap" in fight.refused_attack(0, "Zap")
    assert "once this turn" in fight.refusal(0, "improvise", invention=ZAP)
    assert "only the action" in fight.refusal(0, "pass", drop=["haste"])
    assert (fight.attack(0, "weapon", MISS).waiting, fight.mana[0]) == ([1], 83)


def test_a_refused_turn_counts_once_for_effects_summons_and_the_round_limit():
    fight = Arena(round_limit=3).cast(0, "spirit").rest(1).cast(0, "anthem").rest(1)
    fight.play(0, "improvise", invention=ZAP).play(1, "refuse", ability="Zap")
    assert "orders" in fight.fields(0)
    assert (fight.rest(0).figures(0), fight.winners, fight.rest(1).winners) == ({"Anthem": "4 rounds"}, None, [])


def test_the_round_limit_waits_for_a_verdict_and_the_action_given_back():
    fight = Arena(round_limit=1).rest(0).play(1, "improvise", invention=ZAP).play(0, "refuse", ability="Zap")
    assert (fight.winners, fight.rest(1).winners) == (None, [])


def test_the_target_gives_the_verdict_once_the_side_has_posted():
    fight = proposed({}, {}, {}, {}, turn={"target": 3})
    assert (fight.waiting, fight.rest(2).waiting) == ([2], [3])
    assert fight.play(3, "accept", MISS, ability="Zap").waiting == [1, 3]


def test_any_opponent_judges_an_area_and_a_verdict_names_what_it_judges():
    fight = proposed({}, {}, {}, {}, on="enemies").play(2, "improvise", invention=ZAP | {"name": "Zip"}, target=1)
    assert fight.waiting == [1, 3]
    fight.play(3, "accept", HIT, HIT, ability="Zap")
    assert "Zip" in fight.refusal(1, "accept", ability="Zap")
    assert fight.play(1, "refuse", ability="Zip").rest(2, 1, 3).hp == [11, 7, 11, 7]


def test_a_proposal_lapses_if_its_target_or_its_maker_goes_out():
    fight = proposed({}, {}, {}, {}, turn={"target": 3}).rest(2).play(3, "concede")
    assert (fight.waiting, fight.mana[0]) == ([0], 120)
    assert proposed({}, {}, {}).rest(2).play(0, "concede").waiting == [1]


def test_an_improvised_attack_can_drain_and_weaken():
    fight = Arena(starting_hp=5).play(0, "improvise", invention=ZAP | {"healing": 2, "stat": "luck", "rounds": 2})
    fight.play(1, "accept", HIT, ability="Zap").rest(1)
    assert (fight.hp, fight.stats(1), fight.figures(1)) == ([7, 1], {"Luck": 1}, {"Zap": "2 rounds"})


def test_an_improvised_ward_covers_a_side_and_its_bonus_outlasts_its_shield():
    ward = {"name": "Ward", "on": "allies", "shield": 2, "stat": "luck", "change": 2, "kept": True, "cost": 5}
    fight = Arena({}, {}, {}).play(0, "improvise", invention=ward).rest(2).play(1, "accept", ability="Ward")
    fight.attack(1, "bolt", HIT, target=2).rest(0, 2).attack(1, "bolt", HIT, target=2).rest(2)
    assert (fight.hp[2], fight.stats(2), fight.mana[0]) == (11 - 1 - 3, {"Luck": 6}, 120 - 5 + 3 - 5)


@pytest.mark.parametrize(
    ("invention", "cost"),
    [
        ({"on": "enemy", "damage": 3}, 10),
        ({"on": "enemies", "damage": 3}, 20),
        ({"on": "enemy", "stat": "luck", "change": -3, "rounds": 3}, 10),
        ({"on": "ally", "healing": 2, "shield": 3}, 20),
        ({"on": "ally", "stat": "luck", "change": 5, "kept": True}, 10),
    ],
)
def test_the_suggested_cost_follows_the_patterns(invention, cost):
    assert Arena().play(0, "improvise", invention={"name": "Zap", **invention}).mana[0] == 120 - cost


@pytest.mark.parametrize(
    ("invention", "rule"),
    [({"cost": 121}, "needs 121 mana"), ({"damage": 0}, "needs damage"), ({"name": "haste"}, "already")],
)
def test_an_illegal_invention_is_refused(invention, rule):
    assert rule in Arena().refusal(0, "improvise", invention=ZAP | invention)


def test_improvising_is_no_way_round_a_ban_on_attacking():
    assert "Panic" in Arena().attack(0, "panic", HIT).refusal(1, "improvise", invention=ZAP)


def test_a_psychic_starts_with_two_emotions_and_recovers_none():
    fight = Arena(PSYCHIC).attack(0, "bolt", MISS).rest(1, 0)
    assert (fight.figures(0), fight.mana[0]) == ({"Anger": "50", "Fear": "60"}, 110)


@pytest.mark.parametrize(
    ("sheet", "action", "emotion"),
    [
        (custom("damage"), "attack", "anger"),
        (custom("bonus", stat="luck"), "cast", "excitement"),
        (custom("heal"), "cast", "affection"),
        (custom("shield"), "cast", "worry"),
        (custom("debuff", stat="luck"), "attack", "doubt"),
        (custom("debuff", stat="luck", mental=True), "attack", "fear"),
        (custom("fury"), "attack", "fear"),
    ],
)
def test_a_psychic_pays_from_the_emotion_that_suits(sheet, action, emotion):
    others = [each for each in ("anger", "worry", "doubt") if each != emotion][:2]
    fight = Arena(PSYCHIC | sheet | {"emotions": others})
    choices = {"attacks": [{"with": "Trick"}]} if action == "attack" else {"ability": "Trick"}
    assert f"needs 10 {emotion}, you have 0" in fight.refusal(0, action, **choices)


def test_a_psychics_panic_is_panic():
    fight = Arena(PSYCHIC | custom("panic"), any_school=False).attack(0, "Trick", HIT).rest(1)
    assert (fight.figures(1)["Panic"], fight.figures(0)["Fear"]) == ("3 rounds", "40")


def test_a_psychic_absorbs_10_of_what_is_shown_up_to_the_maximum():
    fight = Arena(PSYCHIC).attack(0, "fireball", MISS).play(1, "pass", shows="worry")
    assert fight.play(0, "absorb").figures(0) == {"Anger": "40", "Worry": "10", "Fear": "60"}
    assert fight.rest(1).play(0, "absorb").figures(0)["Anger"] == "50"
    assert fight.rest(1).play(0, "absorb").mana[0] == 120
    assert "Only a psychic" in fight.refusal(1, "absorb")


def test_the_untransformed_have_only_firearms_for_two_actions():
    fight = Arena({"firearms": ["rifle"], "powers": ["barrage"]}, untransformed=[0])
    assert "only firearms" in fight.refusal(0, "cast", ability="haste")
    assert "only firearms" in fight.refusal(0, "attack", attacks=[{"with": "rifle"}] * 2)
    fight.play(0, "transform").rest(1).attack(0, "rifle", MISS).rest(1)
    assert "only firearms" in fight.refused_attack(0, "weapon")
    assert fight.play(0, "transform").rest(1).attack(0, "weapon", HIT).rest(1).hp == [11, 9]
    assert "already" in fight.refusal(0, "transform")


def test_the_untransformed_have_no_passive_powers():
    fight = Arena({}, {"powers": ["third_eye", "regeneration"]}, untransformed=[1])
    assert fight.attack(0, "weapon", fate=True).rest(1).hp == [11, 9]


def test_enhanced_transformation_takes_one_action():
    fight = Arena({"perks": ["enhanced_transformation"]}, untransformed=[0, 1])
    assert fight.play(0, "transform").play(1, "transform").figures(1) == {"Untransformed": "1 action"}
    assert fight.tags(0) == []


def later(fight, hours):
    options = fight.ruleset.sequel(msgspec.convert(fight.state, fight.ruleset.state_type), hours)
    return Arena(*fight.setup.sheets, dice=() if any(options["weak_hours"]) else None, **options)


def after_a_killing_blow():
    fight = Arena({"powers": ["killing_blow"], "strength": 12}).play(0, "pass", charge=True).rest(1, *[0, 1] * 4)
    return fight.attack(0, "weapon", fate=True, killing_blow=True).rest(1)


@pytest.mark.parametrize(
    ("hours", "hp", "fate", "weak"), [(0, 1, 1, True), (7, 4, 1, True), (8, 5, 1, False), (24, 11, 2, False)]
)
def test_a_sequel_heals_by_the_hour_and_carries_fate_and_weakness(hours, hp, fate, weak):
    fight = later(after_a_killing_blow(), hours)
    assert (fight.hp, fight.fate, fight.mana) == ([11, hp], [fate, 2], [120, 120])
    assert ("Weakened" in fight.tags(0)) is weak


def test_the_hours_add_up_over_a_chain_of_sequels():
    second = later(after_a_killing_blow(), 5)
    assert (later(second, 2).tags(0), later(second, 3).tags(0)) == (["Weakened"], [])
    assert (later(second, 18).fate[0], later(second, 19).fate[0]) == (1, 2)


@pytest.mark.parametrize(("total", "anger", "fear"), [(115, 55, 60), (70, 50, 20), (30, 30, 0)])
def test_a_ruling_on_a_psychics_mana_fills_the_emptier_emotion_and_drains_the_fullest(total, anger, fear):
    fight = Arena(PSYCHIC).attack(0, "bolt", MISS)
    state = msgspec.convert(fight.state, fight.ruleset.state_type)
    fight.ruleset.set_meter(state, 0, "mana", total)
    assert (state.fighters[0].mana["anger"], state.fighters[0].mana["fear"]) == (anger, fear)

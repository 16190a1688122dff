import pytest

from tests.rulesets.d100.arena import CRITICAL, FUMBLE, HIT, MISS, Arena

BINDER = {"powers": ["tendrils"], "strength": 12}
CLONER = {"powers": ["shadow_clones"]}
STRIKE = {"spirit-1": {"action": "attack", "attacks": [{"with": "strike"}]}}


def with_spirit(*sheets):
    return Arena(*sheets).cast(0, "spirit")


def test_spirit_has_half_the_agility_and_vitality_and_no_upkeep():
    fight = with_spirit().attack(1, "weapon", 90, target="spirit-1")
    assert (fight.summons(0), fight.chances) == ({"Spirit": [10]}, [90])
    assert (fight.rest(0).summons(0), fight.hp, fight.mana[0]) == ({"Spirit": [7]}, [11, 11], 103)


def test_spirit_strikes_for_1_through_armor_from_the_turn_after_it_appears():
    assert "turn after" in Arena().refusal(0, "cast", ability="spirit", orders=STRIKE)
    fight = with_spirit().rest(1).attack(0, "weapon", MISS, HIT, turn={"orders": STRIKE})
    assert (fight.chances, fight.rest(1).hp) == ([50, 25], [11, 10])


def test_spirit_is_one_at_a_time_and_can_be_sent_away():
    fight = with_spirit().rest(1)
    assert "one spirit" in fight.refusal(0, "cast", ability="spirit")
    assert "No summon" in fight.refusal(0, "pass", drop=["spirit"], orders=STRIKE)
    assert fight.play(0, "pass", drop=["spirit"]).summons(0) == {}


def test_an_area_attack_reaches_a_summon_after_its_owner():
    fight = with_spirit().attack(1, "fireball", MISS, HIT).rest(0)
    assert (fight.hp, fight.summons(0)) == ([11, 11], {"Spirit": [7]})


def test_a_summon_has_no_fate_to_spend():
    fight = with_spirit().attack(1, "weapon", HIT, target="spirit-1")
    assert "not on a summon" in fight.refusal(0, "pass", answers=[{"fate": True}])
    by_fate = {"spirit-1": {"action": "attack", "attacks": [{"with": "strike", "fate": True}]}}
    assert "no fate" in fight.refusal(0, "pass", orders=by_fate)


def test_a_knockdown_stops_the_summon_and_not_its_owner():
    fight = with_spirit().attack(1, "weapon", CRITICAL, target="spirit-1")
    knockdown = {"answers": [{"critical": "knockdown"}]}
    assert "Knocked down" in fight.refusal(0, "pass", orders=STRIKE, **knockdown)
    assert fight.attack(0, "weapon", MISS, turn=knockdown).chances == [50]


def test_a_summons_fumble_costs_only_the_summon():
    fight = with_spirit().rest(1).order(0, "spirit-1", "strike", FUMBLE).rest(1)
    assert "Lost turn" in fight.refusal(0, "pass", orders=STRIKE)
    fight.attack(0, "weapon", MISS).rest(1).order(0, "spirit-1", "strike", FUMBLE).answer(1, {"fumble": "self_hit"})
    assert (fight.hp, fight.summons(0)) == ([11, 11], {"Spirit": [9]})


def test_rolls_against_a_fallen_summon_are_void_but_keep_their_place():
    fight = with_spirit({}, {"strength": 20, "powers": ["barrage"]}, {}, {}).rest(2)
    fight.play(1, "attack", CRITICAL, HIT, attacks=[{"with": "weapon", "target": "spirit-1"}] * 2)
    fight.attack(3, "weapon", HIT, target=0).answer(0, {}, {}, {"fate": True})
    assert (fight.summons(0), fight.hp[0], fight.fate[0]) == ({}, 11, 0)


def test_a_summon_goes_with_its_owner_though_its_last_hit_lands():
    fight = with_spirit({}, {}, {}).rest(2, 1).order(0, "spirit-1", "strike", HIT).play(0, "concede")
    assert (fight.state["summons"], fight.rest(2, 1).hp[1]) == ([], 10)


def test_a_summon_can_be_healed_and_shielded():
    fight = with_spirit().attack(1, "bolt", HIT, target="spirit-1").cast(0, "mend", target="spirit-1")
    assert fight.summons(0) == {"Spirit": [9]}
    fight.rest(1).cast(0, "barrier", target="spirit-1").attack(1, "bolt", HIT, target="spirit-1")
    assert fight.rest(0).summons(0) == {"Spirit": [9]}


def test_tendrils_lash_for_a_third_of_strength_less_armor():
    fight = Arena(BINDER).attack(0, "tendrils", HIT)
    assert (fight.chances, fight.rest(1).hp, fight.mana[0]) == ([50], [11, 9], 110)


def test_tendrils_bind_only_the_weaker_counting_a_focus():
    fight = Arena({"powers": ["tendrils", "focused_assault"]})
    assert "lower strength" in fight.refused_attack(0, "bind", target=1)
    assert "lower strength" in str(fight.fields(0, action="attack", attacks=[{"with": "bind"}]))
    assert fight.attack(0, "bind", HIT, focus="body").rest(1).tags(1) == ["Bound"]


def test_bindings_are_kept_at_10_mana_until_dropped():
    fight = Arena(BINDER).attack(0, "bind", HIT).rest(1, 0, 1)
    assert (fight.stats(1), fight.summons(0), fight.mana[0]) == ({"Agility": 1}, {"Binding on Birch": [3]}, 103)
    assert (fight.play(0, "pass", drop=["bound"]).stats(1), fight.summons(0)) == ({}, {})


def test_bindings_have_agility_1_and_no_armor_and_free_their_captive_as_they_fall():
    fight = Arena(BINDER).attack(0, "bind", HIT)
    assert "only damage" in fight.refused_attack(1, "curse", target="bindings-1")
    assert fight.attack(1, "weapon", 50, target="bindings-1").chances == [50]
    assert (fight.rest(0).tags(1), fight.summons(0), fight.mana[0]) == ([], {}, 113)


def test_anyone_but_the_binder_may_attack_the_bindings():
    fight = Arena(BINDER, {}, {}).attack(0, "bind", HIT).rest(2, 1)
    assert "enemy" in fight.refused_attack(0, "weapon", target="bindings-1")
    assert fight.attack(2, "weapon", HIT, target="bindings-1").rest(0).tags(1) == []


@pytest.mark.parametrize(
    "entry",
    [{"with": means} for means in ("weapon", "rifle", "disarm", "tendrils", "fireball")]
    + [{"with": "bolt", "area": True}],
)
def test_the_tightly_bound_cannot_use_arms_or_area_magic(entry):
    fight = Arena(BINDER, {"firearms": ["rifle"], "powers": ["tendrils", "barrage"]})
    assert "pinned" in fight.attack(0, "bind", HIT, tight=True).refusal(1, "attack", attacks=[entry])


def test_a_tight_hold_costs_10_more_and_ends_with_the_bindings():
    fight = Arena(BINDER).attack(0, "bind", HIT, tight=True).rest(1, 0)
    assert fight.mana[0] == 120 - 20 + 3 - 20
    assert fight.attack(1, "bolt", HIT, target="bindings-1").rest(0).tags(1) == []


def test_a_hold_can_be_tightened_and_loosened_later():
    fight = Arena(BINDER).attack(0, "bind", HIT).rest(1).play(0, "pass", tighten=[1])
    assert (fight.tags(1), fight.mana[0]) == (["Bound", "Pinned"], 93)
    assert (fight.rest(1).play(0, "pass", drop=["pinned"]).tags(1), fight.mana[0]) == (["Bound"], 86)


def test_a_new_hold_replaces_the_old_and_bindings_go_with_their_captive():
    fight = Arena(BINDER, {}, BINDER, {}).attack(0, "bind", HIT, target=1, tight=True)
    fight.attack(2, "bind", HIT, target=1).rest(1)
    assert (fight.summons(0), fight.summons(2), fight.tags(1)) == ({}, {"Binding on Birch": [3]}, ["Bound"])
    assert fight.play(1, "concede").summons(2) == {}


def test_living_plant_is_kept_and_lashes_for_free_with_strength_4():
    fight = Arena({}, {"vitality": 4}).cast(0, "living_plant").rest(1).order(0, "plant-1", "tendrils", HIT)
    assert (fight.chances, fight.summons(0), fight.mana[0]) == ([50], {"Plant": [11]}, 103)
    assert fight.rest(1).hp == [11, 10]
    assert fight.play(0, "pass", drop=["living_plant"]).summons(0) == {}


def test_living_plant_grows_for_10_mana_and_then_binds_for_free():
    fight = Arena({}, {"strength": 4}).cast(0, "living_plant").rest(1)
    bind = {"plant-1": {"action": "attack", "attacks": [{"with": "bind", "target": 1}]}}
    assert "lower strength" in fight.refusal(0, "pass", orders=bind)
    fight.play(0, "pass", HIT, grow=True, orders=bind).rest(1, 0, 1)
    assert (fight.tags(1), fight.mana[0]) == (["Bound"], 120 - 10 + 3 - 10 - 10 + 3 - 10)
    assert (fight.play(0, "pass", drop=["living_plant"]).tags(1), fight.summons(0)) == ([], {})


def test_living_plant_holds_tightly_at_its_owners_cost():
    fight = Arena({}, {"strength": 4}).cast(0, "living_plant").rest(1).play(0, "pass", grow=True).rest(1)
    fight.order(0, "plant-1", "bind", HIT, tight=True).rest(1)
    assert (fight.figures(1), fight.mana[0]) == ({"Bound": "", "Pinned": "10 a turn"}, 93 + 3 - 10 - 10)


def test_living_plant_withers_unpaid_and_a_recast_replaces_it():
    fight = Arena({"magic": 4}).cast(0, "living_plant").rest(1).cast(0, "living_plant")
    assert [summon["id"] for summon in fight.state["summons"]] == ["plant-2"]
    assert (fight.rest(1, 0, 1).summons(0), fight.rest(0).summons(0)) == ({"Plant": [11]}, {})


def test_shadow_clones_cost_40_each_plus_what_they_are_handed():
    assert "from 0 to 20" in Arena(CLONER).refusal(0, "clone", copies=2, mana=21)
    assert "from 1 to 3" in Arena(CLONER).refusal(0, "clone", copies=4)
    fight = Arena(CLONER).play(0, "clone", copies=2, mana=15)
    assert (fight.summons(0), fight.mana[0]) == ({"Copy 1": [9, 15], "Copy 2": [9, 15]}, 10)


def test_a_copy_acts_on_5_turns_and_is_gone():
    fight = Arena(CLONER).play(0, "clone").rest(1, *[0, 1] * 4)
    assert fight.order(0, "copy-1", "weapon", HIT).summons(0) == {}
    assert fight.rest(1).hp == [11, 9]


def test_a_copy_pays_for_spells_from_its_own_mana():
    fight = Arena(CLONER).play(0, "clone", mana=10).rest(1).order(0, "copy-1", "bolt", HIT).rest(1)
    assert (fight.hp[1], fight.mana[0], fight.summons(0)) == (8, 73, {"Copy 1": [9, 0]})
    bolt = {"copy-1": {"action": "attack", "attacks": [{"with": "bolt"}]}}
    assert "needs 10 mana, you have 0" in fight.refusal(0, "pass", orders=bolt)


def test_a_copy_has_offensive_powers_but_no_guns_casts_or_clones():
    fight = Arena({"powers": ["shadow_clones", "barrage"], "firearms": ["rifle"]}).play(0, "clone").rest(1)
    for order in ({"action": "clone"}, {"action": "cast"}, {"action": "attack", "attacks": [{"with": "rifle"}]}):
        assert fight.refusal(0, "pass", orders={"copy-1": order}).startswith("orders.copy-1.")
    twice = {"copy-1": {"action": "attack", "attacks": [{"with": "weapon"}] * 2}}
    assert fight.play(0, "pass", HIT, HIT, orders=twice).rest(1).hp == [11, 7]


def test_a_copy_shares_a_charged_killing_blow_and_weakens_its_maker():
    fight = Arena({"powers": ["shadow_clones", "killing_blow"]}).play(0, "clone", charge=True).rest(1, *[0, 1] * 4)
    assert fight.order(0, "copy-1", "weapon", HIT, killing_blow=True).rest(1).hp == [11, 5]
    assert fight.stats(0) == {"Strength": 1, "Agility": 1, "Magic": 1}


@pytest.mark.parametrize(("face", "hp", "copies"), [(1, 9, [9, 9]), (2, 11, [5, 9]), (3, 11, [9, 5])])
def test_a_die_picks_which_body_a_single_attack_meets(face, hp, copies):
    fight = Arena(CLONER).play(0, "clone", copies=2).attack(1, "weapon", face, HIT).rest(0)
    assert (fight.hp[0], [meters[0] for meters in fight.summons(0).values()]) == (hp, copies)


def test_an_opponent_can_neither_see_nor_aim_at_a_copy():
    fight = Arena(CLONER).play(0, "clone", copies=2)
    for means in ("weapon", "fireball"):
        assert "copy" not in str(fight.fields(1, action="attack", attacks=[{"with": means}]).values()).lower()
    assert "enemy" in fight.refused_attack(1, "weapon", target="copy-1")
    assert len(fight.attack(1, "fireball", MISS, MISS, MISS).chances) == 3

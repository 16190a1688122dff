import pytest

from rulesets.errors import Illegal
from tests.rulesets.d100.arena import CRITICAL, FUMBLE, HIT, MISS, Arena


def test_an_attack_reads_as_three_lines_and_waits_for_its_answer():
    fight = Arena().attack(0, "weapon", 50)
    assert fight.lines == [
        "🎯 Ash attacks Birch.",
        "🎲 Ash rolls against Birch: d100 (50), hits on 50 or less, critical on 14 or less",
        "⚔️ Ash hits Birch, for 2 damage.",
    ]
    assert str(fight.standing.fighters[1]) == "Hit to answer (2 damage) | HP 11/11 | Mana 120/120 | Fate 2/2"
    assert fight.brief(1).startswith("Ash hits Birch, for 2 damage. Tell")


@pytest.mark.parametrize(("face", "hp"), [(14, 7), (15, 9), (50, 9), (51, 11), (94, 11)])
def test_a_critical_doubles_and_a_hit_is_at_the_chance_or_below(face, hp):
    assert Arena().attack(0, "weapon", face).rest(1).hp == [11, hp]


def test_a_critical_hits_whatever_the_chance():
    fight = Arena({"agility": 4, "luck": 20}, {"agility": 19}).attack(0, "weapon", 30)
    assert (fight.chances, fight.rest(1).hp) == ([11], [11, 7])


@pytest.mark.parametrize(("luck", "face", "fumbles"), [(4, 94, False), (4, 95, True), (20, 99, False), (20, 100, True)])
def test_a_fumble_is_above_90_plus_luck_and_always_100(luck, face, fumbles):
    assert ("Lost turn" in Arena({"luck": luck}).attack(0, "weapon", face).rest(1).tags(0)) is fumbles


def test_a_lost_turn_allows_only_a_pass_and_only_once():
    fight = Arena().attack(0, "weapon", FUMBLE).rest(1)
    assert "can only pass" in fight.refused_attack(0, "weapon")
    assert fight.rest(0).tags(0) == []


def test_a_self_hit_meets_the_attackers_own_armor_and_no_shield():
    fight = Arena({"vitality": 4}).cast(0, "ice_sheet").rest(1).attack(0, "weapon", FUMBLE)
    assert (fight.answer(1, {"fumble": "self_hit"}).hp, fight.tags(0)) == ([7, 11], ["Ice sheet"])


def test_a_knockdown_deals_normal_damage_and_bars_attacking_for_that_turn():
    fight = Arena().attack(0, "weapon", CRITICAL)
    knockdown = {"critical": "knockdown"}
    assert "Knocked down" in fight.refused_attack(1, "weapon", {"answers": [knockdown]})
    assert (fight.answer(1, knockdown).hp, fight.tags(1)) == ([11, 9], [])


def test_fate_buys_a_hit_for_1_and_shrugs_one_off_for_2():
    fight = Arena().attack(0, "weapon", fate=True).answer(1, {"fate": True})
    assert (fight.hp, fight.fate) == ([11, 11], [1, 0])
    assert "needs 2 fate, you have 0" in fight.attack(0, "weapon", HIT).refusal(1, "pass", answers=[{"fate": True}])


def test_the_weapon_deals_from_0_to_9_or_at_least_1_with_min_damage():
    assert Arena({"strength": 20}, {"vitality": 4}).attack(0, "weapon", HIT).rest(1).hp == [11, 1]
    assert Arena({"strength": 4}).attack(0, "weapon", HIT).rest(1).hp == [11, 11]
    assert Arena({"strength": 4}, min_damage=True).attack(0, "weapon", HIT).rest(1).hp == [11, 10]


def test_the_disarmed_have_no_weapon_until_they_summon_it():
    fight = Arena().attack(0, "disarm", HIT)
    assert "disarmed" in fight.refused_attack(1, "weapon")
    assert fight.play(1, "summon_weapon").tags(1) == []
    assert "disarmed" in fight.refusal(0, "summon_weapon")


def test_a_fatal_answer_ignores_the_rest_of_the_move():
    fight = Arena({"strength": 20}).attack(0, "weapon", CRITICAL)
    assert "action" not in fight.fields(1)
    assert "action" in fight.fields(1, answers=[{"critical": "knockdown"}])
    assert (fight.play(1, "dance", nonsense=1).hp, fight.winners) == ([11, 0], [0])


def test_upkeep_is_paid_oldest_first_and_what_cannot_be_paid_ends():
    fight = Arena({"magic": 5}).cast(0, "decoy").rest(1).cast(0, "haste").rest(1)
    assert fight.mana[0] == 50 - 5 + 1 - 5 - 20
    assert (fight.rest(0).mana[0], fight.tags(0)) == (17, ["Decoy"])


def test_dropping_saves_the_upkeep_and_names_only_what_is_kept():
    fight = Arena().cast(0, "haste").rest(1)
    assert "haste" in fight.refusal(0, "pass", drop=["shroud"])
    assert (fight.play(0, "pass", drop=["haste"]).mana[0], fight.tags(0)) == (103, [])


def test_all_of_an_actions_mana_must_be_at_hand():
    fight = Arena({"magic": 5}).cast(0, "haste").rest(1)
    assert "needs 10 mana, you have 1" in fight.refusal(0, "attack", attacks=[{"with": "bolt"}] * 2)


@pytest.mark.parametrize("caster", [0, 1])
def test_a_one_round_effect_covers_the_targets_turn_and_the_casters_next(caster):
    fight, target = Arena().rest(*range(caster)), 1 - caster
    assert fight.attack(caster, "ice_shoes", HIT).attack(target, "weapon", MISS).chances == [6]
    assert fight.figures(target) == {"Ice shoes": "1 round"}
    assert fight.attack(caster, "weapon", MISS).chances == [90]
    assert fight.attack(target, "weapon", MISS).chances == [50]


def test_a_doubled_critical_doubles_the_rounds_and_fate_does_not_stop_an_effect():
    assert Arena().attack(0, "curse", CRITICAL).answer(1, {"fate": True}).figures(1) == {"Curse": "6 rounds"}


def test_the_quickest_fighters_side_starts_and_a_tie_goes_to_the_lower_roll():
    assert Arena({}, {}, {}, {"luck": 5}).waiting == [1, 3]
    assert Arena(dice=(40, 40, 70, 30)).waiting == [1]


def test_teammates_post_in_any_order_and_must_name_a_target():
    fight = Arena({}, {}, {}, {})
    assert "Birch or Dogwood" in fight.refused_attack(2, "weapon")
    assert "enemy" in fight.refused_attack(2, "weapon", target=0)
    assert (fight.rest(2).waiting, fight.rest(0).waiting) == ([0], [1, 3])


def test_a_side_fights_on_after_a_concession_and_wins_together():
    fight = Arena({}, {}, {}, {}).rest(0).play(2, "concede")
    assert (fight.waiting, fight.standing.fighters[2].out) == ([1, 3], True)
    assert "out already" in fight.refusal(2, "concede")
    assert fight.play(1, "concede").play(3, "concede").winners == [0, 2]


def test_the_rolls_of_someone_who_is_out_bring_only_damage():
    fight = Arena({"powers": ["barrage"]}, {}, {})
    fight.play(0, "attack", HIT, HIT, attacks=[{"with": "curse"}, {"with": "bolt"}]).play(0, "concede")
    assert (fight.rest(2, 1).hp, fight.tags(1)) == ([11, 8, 11], [])


def test_the_round_limit_goes_to_the_larger_share_of_starting_hp():
    assert Arena(round_limit=1).attack(0, "weapon", HIT).rest(1).winners == [0]
    assert Arena(round_limit=1, starting_hp=[3, 11]).rest(0, 1).winners == []


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ({"action": "warp"}, "Interdimensional home"),
        ({"action": "stand"}, "prone"),
        ({"action": "pass", "regenerate": 1}, "Regeneration"),
        ({"action": "pass", "answers": [{}]}, "No roll is waiting"),
        ({"action": "cast", "ability": "haste", "target": 0}, "only if its ability is for an ally"),
        ({"action": "cast", "ability": "curse"}, "hostile"),
        ({"action": "attack", "attacks": [{"with": "mend"}]}, "friendly"),
        ({"action": "attack", "attacks": [{"with": "fireball"}]}, "not yours"),
        ({"action": "attack", "attacks": [{"with": "rifle"}]}, "in hand"),
        ({"action": "attack", "attacks": [{"with": "weapon", "focus": "body"}]}, "Focused assault"),
        ({"action": "attack", "attacks": [{"with": "weapon"}] * 2}, "Attacks this turn: exactly 1"),
    ],
)
def test_a_refusal_names_its_rule(move, rule):
    choices = dict(move)
    assert rule in Arena({"school": "time"}, any_school=False).refusal(0, choices.pop("action"), **choices)


def test_a_blank_key_counts_as_absent():
    fight = Arena().attack(0, "weapon", MISS, area=False, focus=None, turn={"drop": [], "charge": False})
    assert fight.answer(1, {"fate": False, "critical": None}).waiting == [0]


@pytest.mark.parametrize(
    ("sheet", "options", "rule"),
    [
        ({}, {"points": [37, 38]}, "at most 37"),
        ({"luck": 3}, {}, "from 4 to 20"),
        ({"powers": ["barrage"]}, {"max_powers": 0}, "no powers"),
        ({"powers": ["barrage"] * 2}, {}, "twice"),
        ({"firearms": ["law"] * 4}, {}, "at most 3"),
        ({"stowed": ["law"]}, {}, "Hammer space"),
        ({"emotions": ["anger", "fear"]}, {}, "psychic"),
    ],
)
def test_an_illegal_sheet_is_refused_by_its_rule(sheet, options, rule):
    with pytest.raises(Illegal, match=rule):
        Arena(sheet, **options)

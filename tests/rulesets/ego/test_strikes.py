"""Power, Precision, Stinger, Combo, Unique and Finisher, and chains of them."""

import pytest

from rulesets import engine
from rulesets.lookahead.exact import every_path
from tests.rulesets.ego.duel import ASH, BIRCH, HIT, MISS, armed, link


@pytest.mark.parametrize(("level", "damage"), [(1, 4), (2, 6), (3, 9), (4, 13), (5, 18)])
def test_power_adds_physique_for_3_ep_a_level_and_earns_none(level, damage):
    fight = armed(15, power=5).given(BIRCH, ep=5).chain([link("power", level)], *HIT)
    assert (fight.hp, fight.ep) == ([100, 100 - damage], [15 - 3 * level, 5])


def precision(level, *dice):
    return armed(3 * level, precision=5).chain([link("precision", level)], *dice)


def test_precision_1_adds_4_skill_and_can_be_dodged():
    assert (precision(1, 2, 4).hp, precision(1, 1, 4).hp) == ([100, 97], [100, 100])


def test_precision_2_hits_with_no_roll_and_earns_ep():
    assert (precision(2).hp, precision(2).ep) == ([100, 97], [4, 0])


def test_precision_3_always_hits_and_a_won_roll_doubles_it():
    assert (precision(3, *HIT).hp, precision(3, 2, 4).hp, precision(3, 2, 4).ep) == ([100, 94], [100, 97], [4, 0])


def test_precision_4_is_3_with_4_more_skill():
    assert (precision(4, 2, 4).hp, precision(4, *MISS).hp) == ([100, 94], [100, 97])


@pytest.mark.parametrize(("dice", "hp"), [(MISS + MISS, 97), (MISS + HIT, 94), (HIT + MISS, 94), (HIT + HIT, 88)])
def test_precision_5_doubles_for_each_of_two_rolls_won(dice, hp):
    assert precision(5, *dice).hp == [100, hp]


def stung(level, target=None, **named):
    """Physique 8 against 6 deals 5, and so drains 2."""
    fight = armed(15, physique=8, stinger=5).given(BIRCH, ep=9, **target or {})
    return fight.chain([link("stinger", level, **named)], *HIT)


def test_stinger_1_drains_half_the_damage_from_one_stat():
    fight = stung(1, stats=["ego"])
    assert (fight.hp, fight.ep, fight.stats(BIRCH)) == ([100, 95], [12, 9], [4, 6, 2])


def test_stinger_2_drains_two_stats():
    assert stung(2, stats=["physique", "skill"]).stats(BIRCH) == [2, 4, 4]


def test_stinger_3_drains_all_three():
    assert (stung(3).stats(BIRCH), stung(3).ep) == ([2, 4, 2], [6, 9])


def test_stinger_4_drains_ep_too():
    assert (stung(4).stats(BIRCH), stung(4).ep) == ([2, 4, 2], [3, 7])


def test_stinger_5_drains_one_stat_and_ep():
    fight = stung(5, stats=["skill"], also="ep")
    assert (fight.stats(BIRCH), fight.ep) == ([2, 6, 4], [0, 7])


def test_stinger_5_drains_maximum_hp_which_can_defeat():
    assert str(stung(5, stats=["skill"], also="max_hp").standing.fighters[BIRCH].meters[0]) == "HP 93/98"
    assert stung(5, {"hp": 7}, stats=["skill"], also="max_hp").winners == [ASH]


def test_a_stinger_replaces_earlier_drain_even_with_0():
    assert stung(1, {"drain": {"ego": 3}, "brace_level": 4}, stats=["skill"]).stats(BIRCH) == [4, 6, 4]


def test_drain_recovers_1_as_the_victims_turn_ends():
    assert stung(3).idle(2).stats(BIRCH) == [3, 5, 3]
    assert "Drained" not in stung(3).idle(3).tags(BIRCH)


@pytest.mark.parametrize(("level", "blows"), [(1, 2), (2, 3), (3, 4), (4, 5)])
def test_each_blow_of_a_combo_deals_half_rounded_up(level, blows):
    fight = armed(3 * level, combo=4).chain([link("combo", level)], *MISS, *HIT * (blows - 1))
    assert (fight.hp, fight.ep) == ([100, 100 - 2 * (blows - 1)], [0, 4])


@pytest.mark.parametrize(
    ("dice", "hits"),
    [(HIT * 2 + MISS * 5, 2), (HIT * 3 + MISS * 5, 3), (HIT * 3 + MISS * 4 + HIT * 2 + MISS, 5), (HIT * 14, 14)],
)
def test_combo_5_goes_on_after_3_hits_in_7_until_a_miss_or_7_more(dice, hits):
    assert armed(15, combo=5).chain([link("combo", 5)], *dice).hp == [100, 100 - 2 * hits]


def test_a_combo_has_two_outcomes_a_blow():
    fight, move = armed(12, combo=4), {"action": "chain", "chain": [link("combo", 4)]}
    assert len(list(every_path(lambda dice: engine.advance(fight.ruleset, fight.state, ASH, move, dice)))) == 2**5


def test_unique_3_costs_12_and_its_parts_act_together_without_earning_ep():
    fight = armed(12, unique=3, unique_parts={"power": 2, "precision": 3}).chain([link("unique", 3)], *HIT)
    assert (fight.hp, fight.ep) == ([100, 88], [0, 0])


def test_unique_6_costs_20_and_has_its_parts_on_every_blow():
    fight = armed(20, unique=6, unique_parts={"power": 5, "stinger": 1, "combo": 1})
    fight.chain([link("unique", 6, stats=["physique"])], *HIT, *HIT)
    # 21 − 3, halved, is 9 and drains 4. Then 21 − 1, halved, is 10 and drains 5.
    assert (fight.hp, fight.ep, fight.stats(BIRCH)) == ([100, 81], [0, 0], [4, 1, 4])


def test_unique_6_replaces_unique_3():
    fight = armed(20, unique=6, unique_parts={"power": 1})
    assert "Level can be 6 here" in fight.refusal(ASH, "chain", chain=[link("unique", 3)])


def in_final(ep, hp=100):
    return armed(ep, finisher=5, precision=4).given(ASH, stance_key="final").given(BIRCH, hp=hp)


@pytest.mark.parametrize(("level", "survives_at"), [(1, 24), (3, 32), (5, 64)])
def test_a_finisher_fells_when_it_takes_more_than_its_share(level, survives_at):
    # Physique 4 less 3, and 15 EP, is 16: exactly 2/3 of 24, 1/2 of 32 and 1/4 of 64.
    survived = in_final(15, survives_at).chain([link("finisher", level)], *HIT)
    assert (survived.hp, survived.ep) == ([100, survives_at - 16], [0, 0])
    felled = in_final(15, survives_at - 1).chain([link("finisher", level)], *HIT)
    assert (felled.hp, felled.winners, felled.standing.result.stage) == ([100, 0], [ASH], ASH)


def test_a_finisher_spends_the_ep_earned_earlier_in_its_chain():
    assert in_final(9).chain([link("precision", 2), link("finisher", 1)], *HIT).hp == [100, 100 - 1 - (1 + 3 + 2)]


def test_finisher_5_is_tried_once_even_if_dodged():
    fight = in_final(15).chain([link("finisher", 5)], *MISS).idle(1).given(ASH, ep=15)
    assert "once a fight" in fight.refusal(ASH, "chain", chain=[link("finisher", 5)])


def test_a_finisher_needs_the_final_stance_and_comes_last():
    assert "Final stance" in armed(9, finisher=1).refusal(ASH, "chain", chain=[link("finisher", 1)])
    assert "last" in in_final(30).refusal(ASH, "chain", chain=[link("finisher", 3), link("precision", 1)])


def test_nothing_follows_the_blow_that_defeats():
    fight = armed(9, combo=2, power=1).given(BIRCH, hp=2).given(ASH, charge={"level": 1, "due": 1})
    assert fight.chain([link("combo", 2), link("power", 1)], *HIT).ep == [3, 0]
    assert not any("Magic" in line for line in fight.lines)


@pytest.mark.parametrize(
    ("links", "rule"),
    [
        ([], "Chain is required"),
        ([link("power", 2), link("stinger", 2, stats=["ego", "skill"])], "levels must fall"),
        ([link("power", 1), link("power", 2)], "levels must fall"),
        ([link("power", 3)], "your sheet has bought"),
        ([link("combo", 1)], "on your sheet"),
        ([link("magic", 1)], "A chain is made of"),
        ([link("stinger", 5, stats=["ego"], also="ep"), link("power", 2)], "needs 6 EP, you have 3 left"),
        ([link("stinger", 1)], "Choose 1"),
        ([link("stinger", 2, stats=["ego", "ego"])], "twice"),
        ([link("stinger", 3, stats=["ego"])], "Only Stinger 1, 2 and 5"),
        ([link("stinger", 1, stats=["ego"], also="ep")], "Only Stinger 5"),
        ([link("stinger", 5, stats=["ego"])], "Choose EP or Maximum HP"),
        ([link("power", True)], "not true"),
        (["power"], "must be an object"),
    ],
)
def test_an_illegal_chain_is_told_the_rule(links, rule):
    assert rule in armed(18, power=2, stinger=5, magic=1).refusal(ASH, "chain", chain=links)


def test_ep_earned_in_mid_chain_pays_for_nothing():
    links = [link("precision", 2), link("precision", 1)]
    assert "needs 3 EP, you have 2 left" in armed(8, precision=2).refusal(ASH, "chain", chain=links)

import pytest

from tests.rulesets.ego.duel import ASH, BIRCH, HIT, MISS, Duel, sheet


def test_a_hit_deals_physique_less_half_theirs_and_swings_ep():
    assert Duel().given(BIRCH, ep=5).play(ASH, "attack", *HIT).lines == [
        "🎲 Ash attacks: d4 (4) + 2 for half of Skill 4 = 6",
        "🎲 Birch defends: d4 (1) + 2 for half of Skill 4 = 3",
        "💥 Ash’s attack hits Birch for 3 damage (Physique 6, less half of their Physique 6).",
        "✨ Ash gains 4 Ego Points (EP) to spend on special moves, and Birch loses 3 EP.",
        "❤️ Ash: 100/100 HP, 4 EP · Birch: 97/100 HP, 2 EP",
    ]


def test_a_dodge_earns_the_defender_their_ego():
    fight = Duel().play(ASH, "attack", *MISS)
    assert (fight.hp, fight.ep) == ([100, 100], [0, 4])


@pytest.mark.parametrize(("ties", "hp"), [("attacker", 97), ("defender", 100)])
def test_a_tie_goes_where_the_option_says(ties, hp):
    assert Duel(ties=ties).play(ASH, "attack", 2, 2).hp == [100, hp]


def test_a_hit_deals_at_least_1():
    assert Duel(sheet(physique=1)).play(ASH, "attack", *HIT).hp == [100, 99]


def test_a_hit_with_no_physique_deals_0_and_still_earns_ep():
    fight = Duel().given(ASH, drain={"physique": 9}).given(BIRCH, ep=5).play(ASH, "attack", *HIT)
    assert (fight.hp, fight.ep) == ([100, 100], [4, 5])


@pytest.mark.parametrize(("ep", "skill"), [(9, 7), (10, 6), (29, 5), (30, 4), (90, 4)])
def test_each_10_ep_costs_a_skill_down_to_half_rounded_up(ep, skill):
    assert Duel(sheet(skill=7, ego=3)).given(ASH, ep=ep).stats(ASH)[0] == skill


def test_the_die_keeps_the_size_of_the_sheets_skill():
    assert "d4 (4) + 1 for half of Skill 2" in Duel().given(ASH, ep=20).play(ASH, "attack", *HIT).lines[0]


def test_a_knockout_blow_still_takes_its_whole_damage_in_ep():
    fight = Duel().given(BIRCH, hp=1, ep=5).play(ASH, "attack", *HIT)
    assert (fight.hp, fight.ep, fight.winners, fight.standing.result.stage) == ([100, 0], [4, 2], [ASH], None)


def test_the_round_limit_compares_shares_of_starting_hp():
    fight = Duel(sheet(magic=4), round_limit=1).given(ASH, hp=79).play(ASH, "attack", *HIT)
    assert fight.winners is None
    assert (fight.play(BIRCH, "wait").hp, fight.winners) == ([79, 97], [ASH])

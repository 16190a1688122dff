import pytest

from rulesets.errors import Illegal
from tests.rulesets.bout import Bout

ASH = {"strength": 2, "technique": 1, "endurance": 0, "presence": 0, "agility": -1, "skills": ["Fencing"]}
BIRCH = {"strength": 0, "technique": 2, "endurance": 1, "presence": 0, "agility": -1}


def bout(**options):
    return Bout("d20", [ASH, BIRCH], first=0, **options)


def exchange(fight, action, faces, attribute="strength", resist="agility", **choices):
    [actor] = fight.waiting
    return fight.play(actor, action, attribute=attribute, **choices).play(1 - actor, "resist", *faces, attribute=resist)


def test_the_authors_example_reads_as_five_lines():
    assert exchange(bout(), "attack", (14, 11)).lines == [
        "🎲 Ash attacks: d20 (14) + 2 Strength = 16",
        "🎲 Birch resists: d20 (11) − 1 Agility = 10",
        "⚔️ Ash hits.",
        "💥 Birch takes 2 damage.",
        "❤️ Ash: 10/10 HP · Birch: 8/10 HP",
    ]


def test_the_resister_is_asked_to_tell_the_roll_and_act():
    assert exchange(bout(), "attack", (14, 11)).brief(1).startswith("Ash hits. Birch takes 2 damage. Tell")


@pytest.mark.parametrize(
    ("faces", "hp"),
    [((7, 10), 10), ((8, 10), 8), ((19, 20), 10), ((20, 19), 6), ((20, 20), 6), ((1, 2), 10), ((1, 1), 8)],
)
def test_naturals_outrank_totals_and_ties_go_to_the_resister(faces, hp):
    assert exchange(bout(), "attack", faces).hp == [10, hp]


def test_a_natural_1_leaves_its_roller_off_balance_for_one_roll():
    fight = exchange(bout(), "attack", (1, 5))
    assert fight.tags(0) == ["Off balance"]
    assert "− 2 off balance" in exchange(fight, "attack", (5, 15)).lines[1]
    assert fight.tags(0) == []


def test_a_strong_attack_deals_3_and_winds_until_the_next_turn_ends():
    fight = exchange(bout(), "attack", (15, 5), strong=True)
    assert (fight.hp, fight.play(1, "interact").tags(0)) == ([10, 7], ["Winded"])
    assert "− 2 winded" in exchange(fight, "attack", (5, 15)).lines[0]
    assert fight.tags(0) == []


def test_the_held_cannot_flee_until_they_win_an_action():
    fight = exchange(bout(), "grab", (15, 5))
    assert "held" in fight.refusal(1, "flee", attribute="agility")
    assert exchange(fight, "test", (18, 2)).tags(1) == []


def test_a_push_deals_1_even_on_a_natural_20_and_unbalances():
    fight = exchange(bout(), "push", (20, 5), resist="endurance")
    assert (fight.hp, fight.tags(1)) == ([10, 9], ["Off balance"])


def test_shaken_lasts_two_of_the_targets_turns():
    fight = exchange(bout(), "intimidate", (15, 5), "presence", "presence")
    assert "Shaken" in fight.play(1, "interact").play(0, "interact").tags(1)
    assert "Shaken" not in fight.play(1, "interact").tags(1)


def test_fleeing_ends_the_fight_with_no_winner():
    assert exchange(bout(), "flee", (15, 5), "agility").winners == []


def test_a_skill_gives_an_edge_and_must_be_on_the_sheet():
    assert "Fencing" in bout().refusal(0, "skill", attribute="presence", skill="Juggling")
    fight = exchange(bout(), "skill", (15, 5), skill="Fencing")
    assert (fight.tags(0), fight.tags(1)) == (["Edge"], ["Off balance"])


def test_a_guard_adds_4_and_turns_a_win_into_an_edge():
    fight = exchange(bout().play(0, "defend"), "attack", (12, 9))
    assert (fight.hp, fight.tags(0)) == ([10, 10], ["Edge"])


def test_hp_stops_at_0_which_is_defeat():
    fight = bout()
    for _ in range(2):
        exchange(fight, "attack", (20, 5)).play(1, "interact")
    assert (exchange(fight, "attack", (20, 5)).hp, fight.winners) == ([10, 0], [0])


def test_equal_shares_at_the_round_limit_are_a_draw():
    assert bout(round_limit=1).play(0, "defend").play(1, "defend").winners == []


def test_a_sheet_must_deal_the_exact_spread():
    with pytest.raises(Illegal, match=r"technique: \+2 is dealt too often. Still to deal: \+1"):
        Bout("d20", [ASH | {"technique": 2}, BIRCH], first=0)

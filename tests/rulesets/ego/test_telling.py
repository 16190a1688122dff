"""What the composer, the thread and the status block say."""

from tests.rulesets.ego.duel import ASH, BIRCH, HIT, MISS, Duel, armed, link


def test_a_fighter_with_no_moves_is_asked_only_for_an_action_with_attack_preselected():
    [action] = Duel().fields(ASH).values()
    assert (action.initial, [option.value for option in action.options]) == ("attack", ["attack", "wait"])


def test_a_move_goes_by_its_own_name_and_says_why_it_cannot_be_used():
    fight = armed(7, power=3, names={"power 3": "Anvil Drop"})
    option = fight.fields(ASH, action="chain", chain=[{"move": "power"}])["chain.0.level"].option(3)
    assert (option.label, option.figure, option.unavailable) == ("Anvil Drop", "9 EP", "needs 9 EP, you have 7")


def test_a_chain_shows_its_running_cost_and_closes_when_nothing_can_follow():
    fields = armed(16, power=3).fields(ASH, action="chain", chain=[link("power", 3), link("power", 2)])
    assert [fields[row].label for row in ("chain.0", "chain.1")] == ["Power 3: 9 EP, 7 left", "Power 2: 6 EP, 1 left"]
    assert fields["EP this turn"].figures == [("Held", "16"), ("Spent", "15"), ("Left", "1")]
    assert fields["chain"].closed == "needs 3 EP, you have 1 left"


def test_the_next_composer_opens_with_what_to_tell():
    fight = armed(12, power=3, names={"power 3": "Anvil Drop"}).chain([link("power", 3), link("power", 1)], *HIT, *MISS)
    assert (
        fight.brief(BIRCH)
        == "Anvil Drop hit you for 9 damage. You dodged Power 1. Tell it, then write what you try next."
    )
    assert "hit you" not in fight.idle(1).brief(ASH)


def test_a_combo_is_one_line_that_opens_to_its_arithmetic():
    fight = armed(15, combo=5, names={"combo 5": "Hailstorm"}).chain([link("combo", 5)], *HIT * 2, *MISS * 5)
    assert fight.lines[:-1] == [
        "🎯 Ash uses Hailstorm (Combo 5), for 15 EP.",
        "💥 Hailstorm hits Birch with 2 of 7 blows, for 4 damage.",
    ]
    assert sum(event.kind == "roll" for event in fight.events[1].details) == 14


def test_the_status_gives_the_cause_of_each_difference():
    fight = Duel().given(BIRCH, ep=12, drain={"skill": 2}, stance_key="passive", brace_level=1)
    skill = fight.standing.fighters[BIRCH].stats[0]
    assert (skill.value, skill.base) == (3, 4)
    assert skill.causes == ["−1 for 12 EP held", "−2 drained", "+1 Passive, defending", "+1 braced"]


def test_the_status_counts_down_the_stance_and_the_spell():
    fight = armed(9, magic=1, defensive=1, names={"magic 1": "Squall"}).play(ASH, "wait", charge=1, brace={"level": 1})
    tags = [str(tag) for tag in fight.standing.fighters[ASH].tags]
    assert tags == ["Normal (1 more turn)", "Squall (in 3 turns)", "Defensive 1 (braced)"]
    assert "Squall goes off as this turn ends" in fight.idle(5).brief(ASH)

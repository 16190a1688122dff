from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets import engine
from rulesets.checking.contract import random_setup
from rulesets.dice import SeededDice
from rulesets.ego import EgoDuel
from rulesets.ego.moves import TREES
from rulesets.ego.stances import STANCES
from rulesets.random_play import random_move
from tests.rulesets.ego.duel import ASH, BIRCH, Duel, armed, link, sheet

EGO = EgoDuel()
MOST_DICE_A_TURN = 2 * (14 + 14 + 5 + 4 + 3 + 2)  # a Unique with Combo 5, and then every level of Combo

seeds = st.integers(0, 2**32)
untimed = settings(deadline=None, max_examples=60)


@untimed
@given(seeds, st.integers(0, 80))
def test_meters_stay_in_range_and_every_turn_ends(seed, head_start):
    random = Random(seed)
    state, _ = engine.begin(EGO, random_setup(EGO, random), SeededDice(random))
    for fighter in state["fighters"]:
        fighter["ep"] = head_start
    for _ in range(40):
        seat, dice = state["actor"], SeededDice(random)
        state, _ = engine.advance(EGO, state, seat, random_move(EGO, state, seat, random), dice)
        standing = engine.standing(EGO, state, 2)
        assert len(dice.rolls) <= MOST_DICE_A_TURN
        for seat_shown, status in enumerate(standing.fighters):
            hp, ep = status.meters
            assert 0 <= hp.value <= hp.maximum <= state["fighters"][seat_shown]["starting_hp"]
            assert min(ep.value, *(stat.value for stat in status.stats)) >= 0
            assert hp.value or standing.result.winners == [1 - seat_shown]
        if standing.result:
            break
        assert standing.waiting == [1 - seat]


@untimed
@given(seeds, st.integers(1, 8), st.sampled_from(["attacker", "defender"]), st.sampled_from([None, 3, 4]))
def test_combo_5_against_the_defensive_stance_ends_after_14_blows(seed, skill, ties, brace):
    fight = Duel(sheet(skill=skill, physique=4, combo=5), ties=ties).given(ASH, ep=15)
    fight.given(BIRCH, stance_key="defensive", brace_level=brace)
    dice = SeededDice(Random(seed))
    state, _ = engine.advance(EGO, fight.state, ASH, {"action": "chain", "chain": [link("combo", 5)]}, dice)
    assert (len(dice.rolls), state["actor"]) == (14, BIRCH)


junk = st.sampled_from([None, True, 1.0, -1, 99, "", "x", [], [[]], {}, {"x": 1}])
levels = st.integers(0, 6) | junk


def partly(**keys):
    return st.fixed_dictionaries({}, optional={key: values | junk for key, values in keys.items()})


links = partly(move=st.sampled_from(list(TREES)), level=levels, stats=st.just(["ego"]), also=st.just("ep"))
moves = partly(
    stance=st.sampled_from(list(STANCES)),
    focus=levels,
    charge=levels,
    brace=partly(level=levels, mode=st.just("heal")),
    action=st.sampled_from(["chain", "momentai"]),
    chain=st.lists(links | junk, max_size=3),
)
sheets = partly(
    skill=levels,
    moves=partly(unique=levels, magic=levels),
    unique=partly(power=levels, precision=levels, combo=levels),
    names=partly(unique=st.just("Last Word")),
    descriptions=partly(unique=st.just("Loud.")),
)


@settings(untimed, max_examples=200)
@given(moves, st.integers(0, 40))
def test_the_prompt_survives_any_half_made_move(move, ep):
    fight = armed(ep, stinger=5, defensive=5, magic=1, finisher=1, other=5).given(ASH, turn=3)
    assert "action" in fight.fields(ASH, **move)


@settings(untimed, max_examples=200)
@given(sheets)
def test_the_builder_survives_any_half_made_sheet(answers):
    form = engine.read_sheet(EGO, answers, {"hp": 100, "ties": "attacker"}, 0)
    assert not form.ok  # none of them has a Physique

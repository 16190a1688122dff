from random import Random

import pytest

from rulesets import engine, notes
from rulesets.checking.contract import random_setup
from rulesets.errors import Illegal
from rulesets.registry import BUILT_IN, RULESETS
from rulesets.sparring import LEVELS, choose_move, levels_for, search
from rulesets.sparring.fights import spar
from tests.rulesets.bout import Bout
from tests.rulesets.test_odds import D20, D100, POOL, SLOWER
from tests.rulesets.toy import Snowballs

each_ruleset = pytest.mark.parametrize("ruleset", [*BUILT_IN, Snowballs()], ids=lambda ruleset: ruleset.key)


def choice(bout, level, seed=0, earlier=()):
    return choose_move(bout.ruleset, bout.state, bout.setup.sides, bout.waiting[0], level, seed, earlier)


@each_ruleset
@pytest.mark.parametrize(("level", "fights"), [("easy", 8), ("fair", 4), ("hard", 2)])
def test_partners_make_legal_moves_with_any_sheets_and_never_leave(ruleset, level, fights):
    actions = set()
    for seed in range(fights):
        setup = random_setup(ruleset, Random(seed))
        fight = spar(ruleset, setup, [level] * len(setup.sides), seed, most_moves=6 if level == "hard" else 24)
        actions |= {move.get("action") for move in fight.moves}
    assert actions
    assert not actions & {"concede", "flee", "warp"}


@each_ruleset
@pytest.mark.parametrize("level", LEVELS)
def test_the_seed_decides_the_fight(ruleset, level):
    setup = engine.set_up(ruleset, {}, [dict(each.sheet) for each in ruleset.guide.ready_made[:2]])
    first, again = (spar(ruleset, setup, [level] * 2, 7, most_moves=3) for _ in range(2))
    assert first == again


def test_easy_tries_everything_but_fleeing():
    bout = Bout("d20", [D20, D20], first=0)
    actions = {choice(bout, "easy", seed)["action"] for seed in range(100)}
    assert actions == {"attack", "grab", "push", "intimidate", "skill", "test", "defend", "interact"}


def test_fair_takes_the_best_expected_exchange():
    assert choice(Bout("pool", [POOL, POOL], first=0), "fair") == {"action": "attack", "stat": "attack"}
    strongest = {"action": "attack", "attribute": "strength", "strong": True}
    assert choice(Bout("d20", [D20, D20], first=0), "fair") == strongest


def test_it_varies_its_moves_among_those_nearly_as_good():
    bout, made = Bout("d20", [D20, D20], first=0), []
    for _ in range(6):
        made.append(choice(bout, "fair", earlier=made))
    assert {move["action"] for move in made} == {"attack"}
    assert [move.get("strong", False) for move in made] == [True, False] * 3


def test_it_repeats_itself_sooner_than_make_a_poor_move():
    bout = Bout("pool", [POOL, POOL], first=0)
    best = choice(bout, "fair")
    assert choice(bout, "fair", earlier=[best] * 4) == best


def test_hard_is_not_offered_in_dice_pool_and_plays_there_as_fair():
    pool = RULESETS["pool"]
    assert (list(levels_for(pool)), levels_for(RULESETS["d20"])) == (["easy", "fair"], LEVELS)
    setup = engine.set_up(pool, {"round_limit": 5}, [POOL, POOL])
    assert spar(pool, setup, ["hard"] * 2, 1) == spar(pool, setup, ["fair"] * 2, 1)


def test_a_plug_in_with_no_tactics_is_played_with_sense(monkeypatch):
    monkeypatch.setitem(RULESETS, "snowballs", Snowballs())
    bout = Bout("snowballs", [{"aim": 5, "coat": 1}] * 2)
    balls = choice(bout, "fair")["balls"]
    bout.play(0, "throw", *[1] * len(balls), balls=balls)
    assert bout.winners == [0]


def test_hard_saves_ep_for_a_finisher():
    showman = {"skill": 8, "physique": 2, "ego": 6, "moves": {"finisher": 5, "other": 3}}
    bout = Bout("ego", [showman, {"skill": 3, "physique": 8, "ego": 1, "moves": {}}], first=0, hp=40)
    assert (choice(bout, "fair"), choice(bout, "hard")) == ({"action": "attack"}, {"action": "self_assure"})
    bout.play(0, "self_assure").play(1, "wait").play(0, "attack", 1, 3).play(1, "wait")
    assert choice(bout, "hard") == {"stance": "final", "action": "chain", "chain": [{"move": "finisher", "level": 5}]}


def test_hard_casts_the_spell_that_makes_its_weapon_tell():
    knight = {"strength": 9, "vitality": 12, "agility": 7, "magic": 5, "luck": 4, "school": "light"}
    bout = Bout("d100", [knight, {**knight, "agility": 6}])
    assert choice(bout, "fair")["action"] == "attack"
    assert choice(bout, "hard") == {"action": "cast", "ability": "light_blade"}


def test_hard_keeps_its_fate_for_a_hit_that_matters():
    tough = {**SLOWER, "vitality": 9, "powers": []}
    scratched = Bout("d100", [D100, tough]).play(0, "attack", 30, attacks=[{"with": "bolt"}])
    assert "fate" in str(choice(scratched, "fair"))
    assert "fate" not in str(choice(scratched, "hard"))
    mauled = Bout("d100", [D100, tough]).play(0, "attack", 1, attacks=[{"with": "weapon"}])
    assert choice(mauled, "hard")["answers"][0]["fate"]


@pytest.mark.parametrize("level", ["fair", "hard"])
@pytest.mark.parametrize(("cost", "verdict"), [(None, "accept"), (1, "refuse")])
def test_an_improvised_ability_is_accepted_if_it_is_fairly_priced(level, cost, verdict):
    invention = {"name": "Cinder", "on": "enemy", "damage": 4, "cost": cost}
    bout = Bout("d100", [D100, SLOWER]).play(0, "improvise", invention=invention)
    assert choice(bout, level)["action"] == verdict


def test_the_search_stops_at_its_count_of_nodes(monkeypatch):
    bout, work, futures = Bout("d100", [D100, SLOWER]), [], search.futures

    def counted(*arguments):
        ways = futures(*arguments)
        work.append(ways.work)
        return ways

    monkeypatch.setattr(search, "futures", counted)
    monkeypatch.setattr(bout.ruleset.tactics, "nodes", 40)
    assert choice(bout, "hard")["action"] == "attack"
    assert 0 < sum(work[:-1]) < 40


def test_a_rulings_note_changes_no_choice():
    bout = Bout("d20", [D20, D20], first=0)
    plain = choice(bout, "fair")
    bout.state = notes.written_into(bout.state, [notes.Note(0, "on fire", None)])
    assert choice(bout, "fair") == plain


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("key", "sheet"), [("d20", D20), ("d100", D100)])
def test_a_seat_that_owes_nothing_is_refused(key, sheet, level):
    bout = Bout(key, [sheet, sheet], dice=[1, 2])
    with pytest.raises(Illegal, match="turn"):
        choose_move(bout.ruleset, bout.state, [0, 1], 1 - bout.waiting[0], level, 0)
    bout.play(0, "concede")
    with pytest.raises(Illegal, match="over"):
        choose_move(bout.ruleset, bout.state, [0, 1], 1, level, 0)

import pytest

from rulesets import engine
from rulesets.errors import Illegal
from rulesets.forms.summary import warnings
from rulesets.registry import RULESETS
from tests.rulesets.bout import Bout


def sheet(*values):
    return dict(zip(["attack", "defence", "weight", "strength", "speed", "resistance"], values, strict=True))


FRAIL = sheet(3, 2, 1, 1, 3, 1)


def bout(**options):
    return Bout("pool", [FRAIL, FRAIL], first=0, **options)


def knock_down_birch(fight):
    return fight.play(0, "attack", stat="attack").play(1, "defend", 4, 4, 4, 1, stat="weight")


def test_the_authors_example():
    fight = Bout("pool", [sheet(3, 2, 1, 1, 2, 2), sheet(1, 1, 2, 3, 1, 3)], first=0)
    assert fight.play(0, "attack", stat="attack").play(1, "defend", 3, 3, 4, 4, stat="defence").hp == [20, 24]
    fight.play(0, "narrate")
    assert fight.play(1, "attack", stat="attack").play(0, "defend", 5, 3, 4, stat="defence").hp == [20, 22]
    fight.play(0, "attack", stat="attack")
    assert fight.play(1, "defend", 1, 2, 2, 6, stat="speed", rest=True).hp == [20, 23]
    assert fight.play(1, "attack", stat="strength").play(0, "defend", 5, 5, 5, 1, 2, stat="defence").hp == [8, 23]
    fight.play(1, "narrate")
    assert fight.play(0, "attack", stat="strength").play(1, "defend", 3, 6, 6, stat="weight").hp == [-1, 23]
    assert (fight.winners, fight.waiting) == ([1], [])


def test_a_winning_attacker_owes_the_telling():
    fight = bout().play(0, "attack", stat="weight").play(1, "defend", 5, 2, stat="weight")
    assert fight.brief(0) == "The roll went your way: tell what happened."
    assert "narrate" in fight.refusal(0, "attack", stat="attack")
    assert fight.play(0, "narrate").waiting == [1]


def test_a_tie_changes_nothing_and_the_defender_tells_it():
    fight = bout().play(0, "attack", stat="weight").play(1, "defend", 3, 3, stat="weight")
    assert fight.hp == [10, 10]
    assert "tie" in fight.brief(1)


def test_resting_heals_no_higher_than_starting_hp():
    fight = bout().play(0, "attack", stat="weight").play(1, "defend", 3, 1, stat="weight").play(0, "narrate")
    fight.play(1, "attack", stat="speed", rest=True).play(0, "defend", 6, 6, 6, 1, stat="weight")
    assert fight.hp == [10, 10]


@pytest.mark.parametrize(("winner_rests", "hp"), [(False, [10, 6]), (True, [10, 10])])
def test_a_resting_loser_is_hurt_unless_the_winner_rested_too(winner_rests, hp):
    fight = bout().play(0, "attack", stat="weight", rest=winner_rests)
    assert fight.play(1, "defend", 5, 1, stat="weight", rest=True).hp == hp


def test_second_wind_gives_one_round_of_rest_and_only_once():
    fight = knock_down_birch(bout(second_wind=True)).play(0, "narrate")
    assert (fight.hp, fight.tags(1)) == ([10, -1], ["Down"])
    assert "must rest" in fight.refusal(1, "attack", stat="speed")
    fight.play(1, "attack", stat="speed", rest=True).play(0, "defend", 2, 2, 2, 1, stat="weight")
    assert (fight.hp, fight.winners) == ([10, 4], None)
    assert knock_down_birch(fight.play(1, "narrate")).winners == [0]


def test_a_rest_that_only_reaches_zero_is_a_loss():
    fight = knock_down_birch(bout(second_wind=True)).play(0, "narrate")
    fight.play(1, "attack", stat="weight", rest=True).play(0, "defend", 2, 1, stat="weight")
    assert (fight.hp, fight.winners) == ([10, 0], [0])


def test_slow_post_keeps_a_place_instead_of_waiting():
    fight = bout(slow_post=True).play(0, "attack", stat="weight").play(1, "defend", 5, 2, stat="weight")
    assert fight.waiting == [1]
    assert [event.seat for event in fight.events if event.kind == "place"] == [0]


def test_fresh_stat_bars_last_rounds_stat():
    fight = bout(fresh_stat=True).play(0, "attack", stat="weight").play(1, "defend", 3, 3, stat="strength")
    assert "last round" in fight.refusal(1, "attack", stat="strength")
    assert "last round" in fight.play(1, "attack", stat="weight").refusal(0, "defend", stat="weight")


def test_the_round_limit_compares_shares_not_points():
    fight = Bout("pool", [FRAIL, sheet(1, 1, 1, 1, 1, 6)], first=0, round_limit=1)
    fight.play(0, "attack", stat="weight").play(1, "defend", 6, 1, stat="weight").play(0, "narrate")
    fight.play(1, "attack", stat="weight").play(0, "defend", 2, 1, stat="weight")
    assert (fight.hp, fight.winners) == ([9, 55], [1])


def test_points_can_be_a_handicap():
    strong = sheet(8, 1, 1, 1, 1, 2)
    assert Bout("pool", [FRAIL, strong], first=0, points=[5, 8]).hp == [10, 20]
    with pytest.raises(Illegal, match="at most 11"):
        Bout("pool", [strong, FRAIL], first=0, points=[5, 8])


@pytest.mark.parametrize(
    ("stats", "fresh_stat", "warned"),
    [
        (sheet(1, 1, 1, 1, 1, 6), False, True),
        (sheet(5, 1, 1, 1, 1, 2), False, True),
        (sheet(1, 1, 1, 1, 1, 6), True, False),
        (FRAIL, False, False),
    ],
)
def test_a_sheet_that_leans_on_one_stat_draws_a_warning(stats, fresh_stat, warned):
    form = engine.read_sheet(RULESETS["pool"], stats, {"points": 5, "fresh_stat": fresh_stat}, 0)
    assert form.ok
    assert bool(warnings(form.fields)) == warned

import pytest

from fights.community.moderation.hiding import hide
from fights.core import challenges
from fights.exports.recap.charts import MOST_SLICES, MOST_WIDE_COLUMNS, Chart, Reading
from fights.exports.recap.luck import Luck, Run
from rulesets.registry import BUILT_IN
from tests import cast
from tests.fights.exports.logs import eventful, roll_freely, rule, seeded

CONCEDE = {"action": "concede"}


@pytest.fixture
def recap(ada):
    return lambda fight: ada.client.get(f"{fight.get_absolute_url()}recap/")


def land_a_blow(fight):
    """Plays until a move costs someone HP, and returns its post."""

    def total(fight):
        return sum(status.meters[0].value for status in fight.standing.fighters)

    before = total(fight := seeded(fight, 1))
    while total(fight) == before:
        [seat] = fight.standing.waiting
        post = cast.post(fight, seat, cast.RESIST if fight.standing.duties[seat].task == "resist" else cast.ATTACK)
        fight = cast.fresh(fight)
    return post


def test_there_is_no_recap_without_a_result(fight, ada, recap):
    assert recap(fight).status_code == 404
    challenges.call_off(fight_id=fight.pk, player=ada)
    assert recap(fight).status_code == 404


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_every_ruleset_has_a_recap_that_the_content_policy_allows(ada, ben, recap, ruleset):
    page = cast.soup(recap(eventful(ada, ben, ruleset.key, ruleset.most_fighters)))
    assert len(page.select(".luck")) == 2
    assert page.select("[style], style, main script") == []
    assert "⟦" not in str(page)


def test_the_chart_and_the_blow_link_to_the_post_by_the_readers_own_address(fight, client):
    number = land_a_blow(fight).number
    cast.post(fight, 0, CONCEDE)
    watch = challenges.set_watch_link(fight_id=fight.pk, shared=True).watch_path
    page = cast.soup(client.get(f"{watch}recap/"))
    assert [link["href"] for link in page.select(".plot a, #blow a")] == [f"{watch}?post={number}#post-{number}"] * 2
    assert page.select_one(".plot a")["aria-label"].startswith(f"Post {number}: {fight.names[0]} ")


def test_neither_a_move_taken_back_nor_a_ruling_is_a_blow(fight, recap):
    land_a_blow(fight)
    rule(fight, "take_back")
    rule(fight, "meter", seat=0, meter="hp", value=1)
    rule(fight, "draw")
    assert "No damage was recorded" in recap(fight).text


def test_a_fight_with_no_dice_and_no_score_has_no_empty_sections(ada, ben, recap):
    fight = cast.begun(ada, ben, ruleset="open-table")
    rule(fight, "draw")
    page = cast.soup(recap(fight))
    assert page.select(".result")
    assert not page.select("main h2")


def test_the_biggest_blow_is_the_largest_loss_of_any_move(fight, recap):
    while not cast.fresh(fight).has_ended:
        land_a_blow(fight)
    hp = [[status.meters[0].value for status in post.standing.fighters] for post in fight.posts.all()]
    losses = [
        a - b for before, after in zip([[10, 10], *hp], hp, strict=False) for a, b in zip(before, after, strict=True)
    ]
    assert recap(fight).context["blow"].loss == max(losses) > 0


def test_a_blow_that_its_victim_answers_shows_the_attackers_roll_and_not_their_own(ada, ben, recap, monkeypatch):
    monkeypatch.setattr("rulesets.dice.FairDice.next_face", lambda dice, sides: next(faces))
    faces = iter([80, 81, 20, 82])
    fight = cast.begun(ada, ben, ruleset="d100")
    for seat in (0, 1, 0, 1):
        cast.post(fight, seat, {"action": "attack", "attacks": [{"with": "bolt"}]})
    cast.post(fight, 0, CONCEDE)
    blow = cast.soup(recap(fight)).select_one("#blow")
    assert [die.text for die in blow.select(".die")] == ["20"]
    assert [line["data-kind"] for line in blow.select("li")] == ["declare", "roll", "verdict", "effect"]


def test_the_best_moment_is_quoted_without_asides_or_hidden_words(fight, recap, monkeypatch):
    def quoted():
        return [each.text.strip() for each in cast.soup(recap(fight)).select(".passage blockquote")]

    monkeypatch.setattr("rulesets.dice.FairDice.next_face", lambda dice, sides: next(faces))
    faces = iter([18, 3])
    lunge = cast.post(fight, 0, cast.ATTACK, "She <b>lunges</b>. ((brb))")
    cast.post(fight, 0, text="Small talk.")
    cast.post(fight, 1, cast.RESIST, "He is too slow.")
    cast.post(fight, 1, CONCEDE, "Enough.")
    assert quoted() == ["She <b>lunges</b>.", "He is too slow."]
    hide(lunge)
    assert quoted() == ["He is too slow."]


def test_each_side_is_given_its_own_dice_and_no_free_roll(fight, recap):
    cast.post(fight, 0, cast.ATTACK)
    (_, attack), (_, resistance) = cast.post(fight, 1, cast.RESIST).rolls
    roll_freely(fight, 0)
    cast.post(fight, 0, CONCEDE)
    assert [luck.runs for luck in recap(fight).context["sides"]] == [[Run(20, [attack])], [Run(20, [resistance])]]


@pytest.mark.parametrize(
    ("runs", "verdict"),
    [
        ([Run(20, [1, 20, 11])], "about average"),
        ([Run(20, [20])], "a little high"),
        ([Run(100, [5, 12, 9])], "unusually low"),
        ([Run(6, [6, 6]), Run(100, [1, 1])], "about average"),
    ],
)
def test_the_verdict_weighs_how_many_dice_there_were_and_not_their_size(runs, verdict):
    assert Luck([], runs).verdict == verdict


def test_a_chart_of_thousands_of_changes_stays_light_and_keeps_its_peak(fight):
    readings = [Reading(number, {0: 100 if number == 3_333 else number % 2, 1: 5}) for number in range(5_001)]
    chart = Chart("HP", fight.cast, readings)
    points = chart.lines[0][1].split()
    assert len(points) <= 2 * MOST_SLICES + 3
    assert "66.65,0.0" in points
    assert len(chart.columns) == MOST_WIDE_COLUMNS
    assert 3_333 in [column.number for column in chart.columns]


def test_links_are_equally_wide_however_the_changes_divide(fight):
    chart = Chart("HP", fight.cast, [Reading(number, {0: number}) for number in range(24)])
    assert {column.width for column in chart.columns} == {8.33}
    assert all(column.left < column.x < column.left + column.width for column in chart.columns)

from fractions import Fraction

import pytest

from fights.core import rematches
from fights.core.changes import Refused
from fights.models import Fight
from fights.practice.odds import odds_of
from fights.practice.odds.figures import percent
from fights.practice.odds.histogram import MOST_BARS, bars
from tests import cast


def desk(player, fight):
    return cast.soup(player.client.get(fight.get_absolute_url()))


def ask(player, fight, **changes):
    form = cast.inputs(desk(player, fight).select_one("#composer"))
    form |= {f"move0.{key}": value for key, value in changes.items()}
    return cast.soup(player.client.post(f"{fight.get_absolute_url()}odds/", form))


def lines(page):
    return {line.dt.text: line.dd.text for line in page.select(".figures div")}


def test_the_odds_are_those_of_the_move_as_chosen_over_every_reply(ada, fight):
    least, most = odds_of(fight, 0, {"action": "attack", "attribute": "technique"}).span("lands")
    page = ask(ada, fight)
    assert least < most
    assert lines(page)["Chance it works"] == f"{percent(least)} to {percent(most)}"
    assert [bar.b.contents[0] for bar in page.select(".histogram li")] == ["0", "2", "3", "4"]
    assert not page.select("[style]")
    assert lines(ask(ada, fight, strong="on"))["Expected damage"] > lines(page)["Expected damage"]


def test_a_move_without_odds_says_why(ada, ben, fight):
    assert "rolls no dice" in ask(ada, fight, action="defend").text
    assert "Finish choosing" in ask(ada, fight, attribute="").text
    assert "your turn" in ask(ben, fight).text


def test_only_players_can_ask(outsider, fight):
    assert outsider.client.post(f"{fight.get_absolute_url()}odds/").status_code == 404


def test_quick_odds_come_with_the_composer_and_slow_ones_are_left_to_fetch(ada, fight, monkeypatch):
    page = desk(ada, fight)
    assert lines(page) == lines(ask(ada, fight)) != {}
    assert page.select_one("#chance").text == lines(page)["Chance it works"].split(" to ")[0]
    assert not page.select("[data-to-fetch]")

    monkeypatch.setattr("rulesets.odds.AT_A_GLANCE", fight.rules.tactics.nodes)
    page = desk(ada, fight)
    assert (lines(page), page.select_one("#chance").text) == ({}, "")
    assert page.select("#odds-figures[data-to-fetch]")


def test_a_fault_in_the_odds_spoils_neither_the_page_nor_a_post(ada, fight, monkeypatch):
    monkeypatch.setattr("fights.practice.odds.asking.forecast", None)
    form = cast.inputs(desk(ada, fight).select_one("#composer"))
    ada.client.post(fight.get_absolute_url(), form | {"do": "move"}, headers={"HX-Request": "true"})
    assert cast.fresh(fight).moves == 1


def test_the_fold_starts_open_only_in_sparring(ada, fight):
    assert not desk(ada, fight).select_one("#odds").has_attr("open")
    Fight.objects.update(is_sparring=True)
    assert desk(ada, fight).select_one("#odds").has_attr("open")


def test_a_button_gives_them_without_javascript(ada, fight):
    form = cast.inputs(desk(ada, fight).select_one("#composer"))
    page = cast.soup(ada.client.post(fight.get_absolute_url(), form | {"update": "odds"}))
    assert "Chance it works" in lines(page.select_one("#odds[open]"))


def test_a_challenge_can_hide_them_and_its_invite_says_so(ada, ben):
    form = cast.inputs(cast.soup(ada.client.get("/challenge/")).select_one("main form"))
    ada.client.post("/challenge/", form | {"title": "Blind", "hides_odds": "on"})
    assert "The odds are hidden" in cast.soup(ben.client.get(Fight.objects.get().invite_path)).text


def test_hidden_odds_are_given_to_nobody_even_in_the_rematch(ada, fight):
    Fight.objects.update(shows_odds=False)
    assert desk(ada, fight).select_one("#odds") is None
    assert lines(ask(ada, fight)) == {}
    with pytest.raises(Refused, match="hidden"):
        odds_of(cast.fresh(fight), 0, cast.ATTACK)
    cast.post(fight, 0, {"action": "concede"})
    assert not rematches.rematch(fight_id=fight.pk, player=ada).shows_odds


@pytest.mark.parametrize(("chance", "shown"), [("0", "0%"), ("1/999", "<1%"), ("1/8", "13%"), ("998/999", ">99%")])
def test_a_chance_is_never_rounded_to_a_certainty(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_a_wide_histogram_shares_bars_and_loses_nothing():
    drawn = bars(dict.fromkeys(range(31), Fraction(1, 31)), str)
    assert len(drawn) <= MOST_BARS
    assert [bar.label for bar in drawn[:2]] == ["0", "1–5"]
    assert sum(Fraction(bar.chance) for bar in drawn) == 1

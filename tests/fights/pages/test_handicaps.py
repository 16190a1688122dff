import pytest

from characters.models import Character
from fights.exports.dialects import Markdown
from fights.exports.text import Scribe
from tests import cast
from tests.fights.community.lobby.visits import complaint, form_at


def redrawn(player, path, **changes):
    return player.client.post(path, form_at(player.client, path, update="1", **changes))


def test_it_says_whose_points_are_whose(ada, ben):
    fight = cast.begun(ada, ben, ruleset="pool", points=[8, 5])
    whose = "{} 8, {} 5".format(*fight.names)
    assert whose in cast.soup(ada.client.get(fight.get_absolute_url())).text
    assert whose in Scribe(Markdown(), fight).opening()


@pytest.mark.parametrize(("path", "seat"), [("/challenge/pool/", 0), ("/spar/pool/", 1), ("/lab/pool/", 1)])
def test_nobody_is_said_to_have_spent_a_ready_made_fighters_points(ada, path, seat):
    page = redrawn(ada, path, **{f"rules.points.{seat}": "3"})
    assert "The sheet has 2 points too many." in complaint(page)
    assert "you have spent" not in page.text


def test_the_builder_takes_the_handicap_and_leads_back_with_the_fighter_chosen(ada):
    link = cast.soup(redrawn(ada, "/challenge/pool/?lobby", **{"rules.points.0": "8"})).select_one("#build")["href"]
    back = ada.client.post(link, form_at(ada.client, link, name="Goliath"))["Location"]
    goliath = Character.objects.get()
    assert goliath.built_for == {"points": 8}
    form = form_at(ada.client, back)
    assert (form["fighter"], form["audience"]) == ([str(goliath.pk)], ["lobby"])


@pytest.mark.parametrize("limits", ["{", "[]", '{"points": [1]}', '{"points": "x"}', '{"points": -4}', '{"hp": 1}'])
def test_a_link_with_broken_limits_opens_the_builder_all_the_same(ada, limits):
    assert ada.client.get("/fighters/new/pool/", {"limits": limits}).status_code == 200


def test_a_fighter_built_for_an_invite_can_agree_to_be_watched(ada, ben):
    fight = cast.challenge(ada, "pool")
    path = f"{fight.invite_path}build/"
    ben.client.post(path, form_at(ben.client, path, name="Tor", agrees_to_listing="on"))
    assert cast.fresh(fight).cast[1].agrees_to_listing


def test_a_refused_challenge_opens_the_fold_that_holds_an_answer(ada):
    page = ada.client.post("/challenge/", form_at(ada.client, "/challenge/", content_note="Deep water"))
    assert [fold["id"] for fold in cast.soup(page).select("main details[open]")] == ["readers"]

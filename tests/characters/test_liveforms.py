"""What every live form does: an answer outlasts its field, and a plug-in's crash loses nothing."""

import pytest

from characters.models import Character
from fights.models import Fight
from rulesets.d20 import OpposedD20
from rulesets.registry import RULESETS
from tests.cast import challenge, inputs, soup

WREN = "/fighters/new/ego/?from=1"
LOWERED = {"sheet.moves.combo": "4", "sheet.moves.unique": "2"}


def form_in(response):
    return inputs(soup(response).select_one("main form"))


def updated(player, url, form, changes):
    return form_in(player.client.post(url, form | changes | {"update": "1"}))


def test_a_moves_words_and_parts_come_back_with_its_level(ada):
    first = form_in(ada.client.get(WREN))
    lowered = updated(ada, WREN, updated(ada, WREN, first, LOWERED), {"sheet.moves.other": "3"})
    raised = updated(ada, WREN, lowered, {name: first[name] for name in (*LOWERED, "sheet.moves.other")})
    assert raised["sheet.names.combo 5"] == ["Hailstorm"]
    assert all(raised[name] == first[name] for name in first if name.startswith("sheet."))


def test_what_is_out_of_sight_is_not_saved(ada):
    ada.client.post(WREN, updated(ada, WREN, form_in(ada.client.get(WREN)), LOWERED))
    sheet = ada.characters.get().sheet
    assert "unique" not in sheet
    assert {"combo 3", "combo 5", "unique"} & {*sheet["names"], *sheet["descriptions"]} == {"combo 3"}


def test_a_removed_row_does_not_come_back(ada):
    url = "/fighters/new/d100/?from=7"
    form = form_in(ada.client.get(url))
    assert form["sheet.custom.1.name"] == ["Cold Feet"]
    form = updated(ada, url, form, {"remove": "sheet.custom.1"})
    assert updated(ada, url, form, {"add": "sheet.custom"})["sheet.custom.1.name"] == [""]


def test_a_seats_own_house_rule_comes_back_with_the_seat(ada):
    url = "/challenge/d100/"
    form = updated(ada, url, form_in(ada.client.get(url)), {"theirs": "2"})
    form = updated(ada, url, updated(ada, url, form, {"rules.points.2": "50"}), {"theirs": "1"})
    assert updated(ada, url, form, {"theirs": "2"})["rules.points.2"] == ["50"]


def test_a_rulings_words_come_back_with_its_kind(fight, ada):
    url = f"{fight.get_absolute_url()}ruling/"
    form = updated(ada, url, form_in(ada.client.get(url)), {"ruling.ruling": "note", "ruling.seat": "0"})
    form = updated(ada, url, form, {"ruling.text": "Soaked", "ruling.ruling": "draw"})
    assert updated(ada, url, form, {"ruling.ruling": "note"})["ruling.text"] == ["Soaked"]


def test_a_uniques_parts_have_a_heading(ada):
    assert soup(ada.client.get(WREN)).select_one("#sheet-unique > legend").text == "Your Unique move"


def crash(*arguments):
    raise KeyError("a slip of the author's")


@pytest.mark.parametrize("page", ["builder", "challenge", "invite", "invite's builder", "sparring"])
def test_a_plug_ins_crash_is_named_and_the_form_can_be_sent_again(ada, ben, page, monkeypatch, caplog):
    invite = f"/invite/{challenge(ben).invite_secret}/"
    url = {
        "builder": "/fighters/new/d20/?from=0",
        "challenge": "/challenge/d20/",
        "invite": invite,
        "invite's builder": f"{invite}build/?from=0",
        "sparring": "/spar/d20/",
    }[page]
    form = form_in(ada.client.get(url)) | {"title": ["Dawn"], "description": ["Tall & <grim>"]}
    before = (Character.objects.count(), Fight.objects.count())
    with monkeypatch.context() as patch:
        patch.setitem(RULESETS, "d20", type("Plugin", (OpposedD20,), {"sheet": crash})())
        replies = [ada.client.get(url), ada.client.post(url, form, headers={"HX-Request": "true"})]
        replies.append(ada.client.post(url, form))
    assert all(reply.status_code == 409 and "plug-in has a fault" in reply.text for reply in replies)
    assert form_in(replies[-1]) == form
    assert "a slip of the author's" in caplog.text
    assert (Character.objects.count(), Fight.objects.count()) == before

"""One character, with a sheet for each ruleset."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import LONGEST_BIOGRAPHY, Character, Persona
from fights.api.tokens import issue_token
from fights.community.profiles.awards import give
from fights.community.profiles.joining import join
from fights.core import challenges
from tests.cast import begun, challenge, fighter, inputs, post, soup
from tests.characters.test_builder import form_at
from tests.fights.community.profiles.public import listed, titled
from tests.fights.community.profiles.test_pages import links, texts, visit


def won(player, loser, ruleset="d20"):
    fight = begun(player, loser, ruleset=ruleset)
    post(fight, 1, {"action": "concede"})
    return fight


def write_biography(player, character, text):
    address = f"/fighters/{character.pk}/biography/"
    return player.client.post(address, form_at(player, address, biography=text))


def test_entering_a_new_system_asks_only_for_the_numbers(ada):
    isolde = fighter(ada)
    [offer] = links(ada.client.get("/fighters/new/pool/?next=/challenge/pool/"), "#bring")
    form = form_at(ada, address := f"/fighters/new/pool/{offer}")
    assert not {"name", "description", "colour"} & form.keys()
    reply = ada.client.post(address, form | {"name": "Someone else"})
    second = ada.characters.get(ruleset="pool")
    assert reply.url == f"/challenge/pool/?fighter={second.pk}"
    assert (second.persona, second.likeness) == (isolde.persona, isolde.likeness)
    assert links(ada.client.get("/fighters/new/pool/"), "#bring") == []
    assert texts(ada.client.get("/fighters/"), "#fighters :is(h2, h3)") == ["Isolde Varr", "Opposed d20", "Dice Pool"]


def test_a_character_can_be_brought_to_an_invite(ada, ben):
    tor, fight = fighter(ben, index=1), challenge(ada, "pool")
    address = f"{fight.invite_path}build/?of={tor.pk}"
    ben.client.post(address, form_at(ben, address))
    seat = fight.seats.get(player=ben)
    assert (seat.name, seat.character.persona, seat.character.ruleset) == ("Tor Hallam", tor.persona, "pool")


def test_nobody_adds_a_sheet_to_anothers_character_or_joins_it(ada, ben):
    own, theirs = fighter(ada), fighter(ben)
    for asked in (theirs.pk, "", "two", 10**30):
        assert ada.client.get(f"/fighters/new/pool/?of={asked}").status_code == 404
        for name in ("other", "separate"):
            assert "Choose another" in ada.client.post(f"/fighters/{own.pk}/sheets/", {name: asked}).text
    assert Persona.objects.count() == 2


def test_a_new_name_reaches_every_sheet_but_a_copy_is_someone_else(ada):
    first, second = fighter(ada), fighter(ada, "pool")
    join(kept=first, other=second)
    for address, name in ((f"/fighters/{second.pk}/", "Ash"), (f"/fighters/{second.pk}/copy/", "The twin")):
        ada.client.post(address, form_at(ada, address, name=name))
    assert list(ada.characters.order_by("pk").values_list("name", flat=True)) == ["Ash", "Ash", "The twin"]


def test_joining_keeps_both_ids_and_makes_one_history(ada, ben):
    fights = [listed(won(ada, ben, ruleset)) for ruleset in ("d20", "pool")]
    first, second = (fight.cast[0].character for fight in fights)
    give(seat=fights[1].cast[0], kind="title", text="Champion")
    write_biography(ada, first, "Born *inland*.")
    write_biography(ada, second, "Went to sea.")
    for _ in "12":
        assert ada.client.post(f"/fighters/{first.pk}/sheets/", {"other": second.pk}).status_code == 302
    for sheet in (first, second):
        page = visit(sheet)
        assert texts(page, ".record dd")[0] == "2"
        assert links(page, "#public-fights") == [fight.watch_path for fight in reversed(fights)]
        assert texts(page, "#biography p") == ["Born inland.", second.description, "Went to sea."]
        assert texts(page, ".awards b") == ["Champion"]
        assert texts(page, ".sheet-name") == ["Dice Pool", "Opposed d20"]
        assert ada.client.get(f"/fighters/{sheet.pk}/download/").json()["ruleset"] == sheet.ruleset
    assert len(links(visit(ada), "#fighters")) == 1
    token = {"Authorization": f"Bearer {issue_token(player=ada, name='A bot')}"}
    by_api = ada.client.get("/api/v1/characters", headers=token).json()["characters"]
    assert {each["id"]: each["name"] for each in by_api} == {first.pk: first.name, second.pk: first.name}

    ada.client.post(f"/fighters/{first.pk}/sheets/", {"separate": second.pk})
    assert [texts(visit(sheet), ".record dd")[0] for sheet in (first, second)] == ["1", "1"]
    assert [texts(visit(sheet), ".awards b") for sheet in (first, second)] == [[], ["Champion"]]


def test_two_whose_biographies_are_too_long_together_stay_apart(ada):
    first, second = fighter(ada), fighter(ada, "pool")
    write_biography(ada, first, "a" * LONGEST_BIOGRAPHY)
    assert "Shorten one first" in ada.client.post(f"/fighters/{first.pk}/sheets/", {"other": second.pk}).text
    assert Persona.objects.count() == 2


def test_a_sheet_that_a_reader_has_not_met_stays_private(ada, ben):
    public, private = listed(won(ada, ben)), won(ada, ben, "pool")
    join(kept=public.cast[0].character, other=private.cast[0].character)
    assert ["Dice Pool" in visit(public.cast[0].character, reader).text for reader in (None, ben)] == [False, True]
    assert "Dice Pool" not in visit(ada).text


def test_a_biography_is_not_saved_over_one_that_its_writer_has_not_seen(ada):
    character = fighter(ada)
    address = f"/fighters/{character.pk}/biography/"
    stale = form_at(ada, address, biography="From the phone.")
    write_biography(ada, character, "From the <b>desk</b>.")
    page = soup(ada.client.post(address, stale))
    assert page.select_one("#newer-text").text.strip() == "From the <b>desk</b>."
    assert texts(visit(character, ada), "#biography p") == ["From the <b>desk</b>."]
    ada.client.post(address, inputs(page.select_one("main form")))
    assert Persona.objects.get().biography == "From the phone."


def test_an_award_from_a_private_fight_is_as_private_unless_it_is_made_public(ada, ben):
    character = listed(won(ada, ben)).cast[0].character
    private = challenges.create_challenge(character=character, title="T")
    private = titled(challenges.join(fight_id=private.pk, character=fighter(ben)), "A secret meeting")
    give(seat=private.cast[0], kind="scar", text="A nick")
    for _ in "12":
        give(seat=private.cast[0], kind="title", text="Champion", is_public=True)
    assert texts(visit(character, ben), ".awards b") == ["Champion", "A nick"]
    assert links(visit(character, ben), ".awards") == [private.get_absolute_url()] * 2
    assert (texts(visit(character), ".awards b"), links(visit(character), ".awards")) == (["Champion"], [])
    assert "A secret meeting" not in visit(character).text


@pytest.mark.parametrize("address", ["/fighters/", "/players/{}/"])
def test_fighters_come_in_pages_that_cost_the_same(ada, address, monkeypatch):
    monkeypatch.setattr("characters.views.FIGHTERS_A_PAGE", 2)
    monkeypatch.setattr("fights.community.profiles.pages.public.FIGHTERS_A_PAGE", 2)
    address, names, costs = address.format(ada.pk), [], set()
    for index in range(5):
        challenges.create_challenge(character=fighter(ada, "ego", index), title="T", in_lobby=True)
    query = ""
    for _ in range(3):
        with CaptureQueriesContext(connection) as queries:
            page = ada.client.get(address + query)
        costs.add(len(queries))
        names.append(texts(page, "#fighters .name"))
        query = links(page, "#fighters + nav")[-1].partition("#")[0]
    assert [len(each) for each in names] == [2, 2, 1]
    assert [name for each in names for name in each] == [each.name for each in Character.objects.order_by("-pk")]
    assert len(costs) == 1

"""A plug-in that loads, and then raises in the middle of a fight."""

import pytest

from fights.community.privacy.deletion import delete_account
from fights.models import Phase
from rulesets.d20 import OpposedD20
from rulesets.registry import RULESETS
from tests.cast import ATTACK, RESIST, fresh, inputs, post, soup
from tests.fights.api.caller import Caller

HTMX = {"HX-Request": "true"}
FAULT = "has a fault"


def crash(*arguments):
    raise KeyError("a slip of the author's")


@pytest.fixture
def spoil(monkeypatch):
    """Puts a plug-in in the place of d20, the same but for the hook that is named."""
    return lambda hook: monkeypatch.setitem(RULESETS, "d20", type("Plugin", (OpposedD20,), {hook: crash})())


@pytest.mark.parametrize("hook", ["apply", "status"])
def test_a_move_that_crashes_is_refused_and_logged_and_keeps_its_draft(fight, ada, spoil, hook, caplog):
    composer = inputs(soup(ada.client.get(fight.get_absolute_url())).select_one("#composer"))
    spoil(hook)
    sent = composer | {"do": "move", "text": "I lunge.", "move0.action": "attack", "move0.attribute": "strength"}
    page = soup(ada.client.post(fight.get_absolute_url(), sent))
    assert FAULT in page.select_one("#refusal").text
    assert page.select_one("#text").text.strip() == "I lunge."
    assert FAULT in Caller(ada).move(fight.pk, ATTACK, 422)
    assert "a slip of the author's" in caplog.text
    assert (fresh(fight).version, fight.posts.count()) == (fight.version, 0)


def test_a_prompt_that_crashes_leaves_a_page_from_which_to_stop(fight, ada, spoil, verify):
    address = fight.get_absolute_url()
    spoil("prompt")
    for part in ("", "cue/", "odds/"):
        reply = ada.client.post(address + part, {"text": "I lunge."}, headers=HTMX)
        assert (reply.status_code, FAULT in reply.text) == (409, True)
    assert "I lunge." in ada.client.post(address, {"do": "move", "text": "I lunge.", "key": "k"}).text
    page = ada.client.get(address)
    assert (page.status_code, FAULT in page.text) == (409, True)
    ada.client.post(soup(page).select_one("#stop")["action"])
    assert (fresh(fight).phase, verify(fight)) == (Phase.OVER, 0)


def test_the_api_still_shows_the_fight_and_says_why_there_is_no_prompt(fight, ada, spoil):
    bot, path = Caller(ada), f"/fights/{fight.pk}"
    spoil("prompt")
    assert bot.get(path)["prompt"] is None
    assert all(FAULT in bot.post(f"{path}/{part}", 422, move=ATTACK) for part in ("prompt", "odds"))
    spoil("status")
    assert FAULT in bot.post(f"{path}/rulings/prompt", 422)
    assert FAULT in ada.client.get(f"{path}/ruling/").text


@pytest.mark.parametrize("trouble", ["crashes", "is gone"])
@pytest.mark.parametrize("way_out", ["stop", "delete"])
def test_nothing_keeps_a_player_in_the_fight(fight, ada, spoil, monkeypatch, trouble, way_out, verify):
    post(fight, 0, ATTACK)
    post(fight, 1, RESIST)
    spoil("status")
    if trouble == "is gone":
        del RULESETS["d20"]
    if way_out == "stop":
        Caller(ada).post(f"/fights/{fight.pk}/stop")
    else:
        delete_account(player=ada)
    monkeypatch.undo()
    assert (fresh(fight).phase, fresh(fight).revealed_seed, verify(fight)) == (Phase.CALLED_OFF, fight.seed, 0)


def test_a_stale_page_is_told_that_the_ruleset_is_gone(fight, ada, monkeypatch):
    monkeypatch.delitem(RULESETS, "d20")
    reply = ada.client.post(f"{fight.get_absolute_url()}cue/", {"text": "I lunge."}, headers=HTMX)
    assert (reply.status_code, "read-only" in reply.text) == (409, True)


def test_a_read_only_fight_can_be_stopped_from_its_page(fight, ada, monkeypatch):
    monkeypatch.delitem(RULESETS, "d20")
    form = soup(ada.client.get(fight.get_absolute_url())).select_one("#stop form")
    assert "Called off" in ada.client.post(form["action"], follow=True).text


def test_a_fault_in_our_own_rules_is_not_passed_off_as_a_refusal(fight, monkeypatch):
    monkeypatch.setattr(OpposedD20, "apply", crash)
    with pytest.raises(KeyError):
        post(fight, 0, ATTACK)


def test_nor_is_one_elsewhere_in_a_plug_ins_fight(fight, spoil, monkeypatch):
    spoil("sequel")
    monkeypatch.setattr("fights.core.log.append", crash)
    with pytest.raises(KeyError):
        post(fight, 0, ATTACK)

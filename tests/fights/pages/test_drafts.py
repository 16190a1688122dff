"""Words and choices are one draft, which survives detours and other devices."""

import pytest

from fights.models import Fight
from tests.cast import begun, fresh, post
from tests.fights.pages.writer import Writer


@pytest.fixture
def phone(ada, fight):
    phone = Writer(ada, fight)
    phone.enter({"text": "A first idea."}).save()
    return phone


@pytest.mark.parametrize("change", [{"text": "A better one."}, {"move0.attribute": "agility"}], ids=["words", "move"])
def test_posting_from_an_outdated_page_warns_and_loses_neither_draft(ada, fight, phone, change):
    Writer(ada, fight, "laptop").update(change).save()
    assert "another device" in phone.post().says("#refusal")
    assert (fight.posts.count(), fresh(fight).dice_used, phone.inputs["text"]) == (0, 0, ["A first idea."])
    assert Writer(ada, fight).inputs.items() >= {name: [value] for name, value in change.items()}.items()
    phone.post()
    assert (fight.posts.get().text, phone.inputs["text"]) == ("A first idea.", [""])


def test_a_draft_that_was_only_saved_again_elsewhere_is_no_reason_to_warn(ada, fight, phone):
    Writer(ada, fight, "laptop").update().save()
    assert phone.post().says("#refusal") == ""
    assert (fight.posts.count(), phone.inputs["text"]) == (1, [""])


def test_typing_cannot_overwrite_a_move_that_was_picked_elsewhere(ada, fight):
    phone = Writer(ada, fight)
    Writer(ada, fight, "laptop").update({"move0.action": "grab"}).save()
    refused = phone.enter({"text": "Words."}).save()
    assert (refused.status_code, refused.json()["move"]) == (409, "Grab · Strength")
    assert refused.json()["choices"]["move0.action"] == ["grab"]


def test_a_referees_narration_is_guarded_too(fight, outsider):
    Fight.objects.update(referee=outsider)
    phone = Writer(outsider, fight).enter({"text": "Rain."})
    Writer(outsider, fight, "laptop").enter({"text": "Snow."}).save()
    assert phone.post("say").says("#newer-text") == "Snow."
    assert not fight.posts.exists()


def test_each_fighters_choices_outlast_a_change_of_speaker_a_reload_and_the_others_move(ada, ben):
    fight = begun(ada, ben, ada, ben, ruleset="d100", sides=(0, 1, 0, 1))
    for seat in [] if fight.cast[0].owes else [1, 3]:
        post(fight, seat, {"action": "pass"})
    writer = Writer(ada, fight).update({"move0.action": "pass"}).update({"seat": "2"})
    writer.update({"move2.attacks.0.target": "3"}).save()
    writer.reload()
    assert writer.update({"seat": "0"}).inputs["move0.action"] == ["pass"]
    writer.post()
    assert fight.posts.last().move["action"] == "pass"
    assert (writer.inputs["seat"], writer.inputs["move2.attacks.0.target"]) == (["2"], ["3"])
    assert "move0.action" not in writer.inputs


def test_choices_outlast_a_post_with_no_move_a_pause_and_another_action(ada, fight):
    writer = Writer(ada, fight).update({"move0.strong": "on", "text": "Wait for it."}).post("say")
    Fight.objects.update(paused_by="players")
    writer.update()
    Fight.objects.update(paused_by="")
    writer.update().update({"move0.action": "defend"}).update({"move0.action": "attack"}).post()
    assert fight.posts.last().move["strong"] is True


def test_the_reply_to_a_post_or_a_stale_refusal_carries_the_news_where_htmx_leaves_it(ada, fight):
    writer = Writer(ada, fight)
    post(fight, 0, {"action": "defend"}, "Meanwhile.")
    sent = writer.inputs | {"do": "move", "after": 0, "version": fight.version, "desk": fight.version}
    writer.show(ada.client.post(writer.address, sent, headers={"HX-Request": "true"}))
    assert "Meanwhile." in writer.says("div#news")
    assert not writer.page.select("script")

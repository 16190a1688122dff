import json

import pytest

from fights.core import challenges, talk
from fights.live.talk import RECENT
from rulesets.dice import FairDice
from tests.cast import ATTACK, RESIST, challenge, fresh, inputs, news, post, soup


def at(fight, path=""):
    return fight.get_absolute_url() + path


def save_draft(player, fight, text, tab="one", base=0, **more):
    return player.client.post(at(fight, "draft/"), {"text": text, "tab": tab, "base": base, **more})


def composer(player, fight):
    return inputs(soup(player.client.get(at(fight))).select_one("#composer"))


def everything_a_spectator_gets(client, fight):
    fight = challenges.set_watch_link(fight_id=fight.pk, shared=True)
    return client.get(fight.watch_path).text + json.dumps(news(fight, 0))


def test_a_draft_comes_back_with_its_move_for_its_writer_alone(fight, ada, ben, client):
    save_draft(ada, fight, "\n Half a thought", **{"move0.action": "grab"})
    restored = composer(ada, fight)
    assert (restored["text"], restored["move0.action"]) == (["\n Half a thought"], ["grab"])
    assert "Half a thought" not in ben.client.get(at(fight)).text + everything_a_spectator_gets(client, fight)


def test_a_tab_cannot_overwrite_words_that_it_has_not_seen(fight, ada):
    save_draft(ada, fight, "From the phone")
    assert save_draft(ada, fight, "From the phone, again").status_code == 200  # its own reply was lost
    refused = save_draft(ada, fight, "From the desk", tab="two")
    assert (refused.status_code, refused.json()["text"]) == (409, "From the phone, again")
    assert save_draft(ada, fight, "From the desk", tab="two", base=refused.json()["revision"]).status_code == 200


def test_posting_spends_the_draft_and_a_late_save_does_not_bring_it_back(fight, ada):
    form = composer(ada, fight) | {"text": "A lunge.", "tab": "one"}
    save_draft(ada, fight, "A lun", key=form["key"])
    ada.client.post(at(fight), form | {"do": "move"})
    save_draft(ada, fight, "A lunge.", key=form["key"])
    assert composer(ada, fight)["text"] == [""]


def test_posting_from_one_tab_leaves_anothers_draft_which_can_still_be_posted(fight, ada):
    form = composer(ada, fight)
    save_draft(ada, fight, "Other words", tab="two", key=form["key"])
    del form["base"]  # a page that names none cannot be told that it is outdated
    ada.client.post(at(fight), form | {"text": "A lunge.", "tab": "one", "do": "move"})
    ada.client.post(at(fight), composer(ada, fight) | {"do": "say"})
    assert [each.text for each in fight.posts.all()] == ["A lunge.", "Other words"]


def test_an_edit_is_marked_and_sent_again_and_only_players_see_the_history(fight, ada, ben, client):
    post(fight, 0, ATTACK, "A lnuge.")
    before = post(fight, 1, RESIST, "A prary.")
    assert ada.client.post(at(fight, "posts/2/edit/"), {"text": "A forgery."}).status_code == 404
    ben.client.post(at(fight, "posts/2/edit/"), {"text": "A parry."})

    [sent] = news(fresh(fight), after=2)["posts"]
    assert (sent["number"], sent["text"], "edited" in sent["html"]) == (2, "A parry.", True)
    after = fight.posts.get(number=2)
    assert (after.move, after.state, after.rolls) == (RESIST, before.state, [list(roll) for roll in before.rolls])
    assert "A prary." in ada.client.get(at(fight, "posts/2/edit/")).text
    assert "prary" not in everything_a_spectator_gets(client, fight)


def test_a_preview_shows_the_marks_and_rolls_nothing(fight, ben):
    post(fight, 0, ATTACK)
    form = composer(ben, fight) | {"text": "*ducks*", "do": "move"}
    assert soup(ben.client.post("/preview/", form)).em.text == "ducks"
    assert (fresh(fight).dice_used, fight.posts.count()) == (0, 1)


def test_table_talk_is_said_once_and_stays_at_the_table(fight, ada, ben, client):
    for _ in range(2):
        ada.client.post(at(fight, "talk/"), {"text": "Back after <dinner>", "key": "k"})
    assert soup(ben.client.get(at(fight))).select_one("#remarks").text.count("Back after <dinner>") == 1
    assert fresh(fight).version == fight.version
    assert "dinner" not in everything_a_spectator_gets(client, fight)


def test_earlier_talk_has_a_page_of_its_own(fight, ada):
    for number in range(RECENT + 1):
        talk.say(fight_id=fight.pk, player=ada, key=str(number), text=f"Remark {number}.")
    assert "Remark 0." not in ada.client.get(at(fight)).text
    assert "Remark 0." in ada.client.get(at(fight, "talk/")).text


def test_a_free_roll_takes_the_next_fair_dice_once_and_is_no_move(fight, ben):
    for _ in range(2):
        ben.client.post(at(fight, "roll/"), {"notation": "2D6 + 1", "label": "the rope", "seat": 1, "key": "k"})
    post(fight, 0, ATTACK, seen=0)
    post(fight, 1, RESIST)
    dice = FairDice(bytes.fromhex(fight.seed), fight.salt)
    assert [each.rolls for each in fight.posts.all()] == [
        [[6, dice.roll(6)], [6, dice.roll(6)]],
        [],
        [[20, dice.roll(20)], [20, dice.roll(20)]],
    ]


@pytest.mark.parametrize("phase", ["open", "over"])
def test_no_free_roll_is_made_while_its_result_could_be_known(fight, ada, phase):
    post(fight, 0, {"action": "concede"})
    fight = fight if phase == "over" else challenge(ada)
    page = ada.client.post(at(fight, "roll/"), {"notation": "d6", "seat": 0, "key": "k"})
    assert "only while the fight is on" in page.text
    assert fresh(fight).dice_used == 0


def test_home_and_the_thread_lead_to_the_first_unread_post(fight, ada):
    post(fight, 0, ATTACK)
    post(fight, 1, RESIST)
    post(fight, 1, ATTACK)
    assert soup(ada.client.get("/")).select_one(".fight-link")["href"].endswith("#post-2")
    assert soup(ada.client.get(at(fight))).select_one("#unread:not([hidden])")["href"].endswith("#post-2")
    assert soup(ada.client.get(at(fight))).select_one("#unread[hidden]")

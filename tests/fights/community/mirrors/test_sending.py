import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from fights.community.mirrors import sending
from fights.community.mirrors.models import Mirror
from fights.community.mirrors.pieces import write_outbox_again
from fights.community.mirrors.sending import ATTEMPTS
from fights.community.moderation import hiding, words
from fights.community.notices.models import Destination
from fights.community.notices.transports.trouble import CLAIM
from fights.core import challenges, editing
from fights.core.rulings import consent
from fights.core.talk import say
from fights.exports.dialects import BBCode
from fights.exports.html import write_html
from fights.exports.messages import length
from fights.exports.text import write_text
from fights.models import LONGEST_POST, Post
from tests import cast
from tests.fights.community.mirrors.conftest import WEBHOOK, page_of, press, propose
from tests.fights.community.notices.standins import discord_error
from tests.fights.core import test_rulings as rulings

DAY = 24 * 60 * 60


def last_lines(messages):
    return [message.splitlines()[-1] for message in messages]


def on_the_desk(fight, player):
    return cast.soup(player.client.get(fight.get_absolute_url())).select_one("#mirror").text


def test_posts_rolls_and_the_result_arrive_in_order_and_once(mirrored, ada, sent):
    cast.post(mirrored, 0, cast.ATTACK, "She *lunges*.")
    resisted = cast.post(mirrored, 1, cast.RESIST)
    say(fight_id=mirrored.pk, player=ada, key="k", text="Table talk.")
    early = sent()
    cast.post(mirrored, 1, {"action": "concede"})
    cast.post(mirrored, 0, text="A last word.")
    attack, roll, concession, result, closing = everything = early + sent()
    assert attack.startswith(f"## {mirrored.names[0]} · post 1\n\nShe *lunges*.")
    assert next(str(event.dice) for event in resisted.events if event.dice) in roll
    assert ("post 3" in concession, mirrored.seed in result, "A last word." in closing) == (True, True, True)
    assert not any(secret in "".join(everything[:3]) for secret in (mirrored.seed, "Table talk"))
    editing.rewrite(fight_id=mirrored.pk, player=ada, number=1, part="text", text="Edited.")
    assert sent(DAY) == []


def test_calling_off_is_a_result_too(mirrored, ada, sent):
    challenges.call_off(fight_id=mirrored.pk, player=ada)
    assert [message.splitlines()[0] for message in sent()] == ["## Called off"]


def test_a_roll_that_is_told_later_follows_once(mirrored, ben, sent):
    cast.post(mirrored, 0, cast.ATTACK)
    Post.objects.update(teller=mirrored.cast[1])
    assert len(sent()) == 1
    editing.rewrite(fight_id=mirrored.pk, player=ben, number=1, part="telling", text="He reels.")
    assert sent() == [f"### {mirrored.names[1]} tells the roll in post 1\n\nHe reels."]
    editing.rewrite(fight_id=mirrored.pk, player=ben, number=1, part="telling", text="He staggers.")
    assert sent() == []


@pytest.mark.parametrize("outcome", ["Agreed.", "Declined.", "Withdrawn.", "Lapsed: the fight moved on."])
def test_a_proposals_outcome_follows_it_once_and_the_exports_agree(mirrored, ada, ben, sent, outcome):
    rulings.propose(mirrored, ada, rulings.WOUND)
    [proposed] = sent()
    assert "Waiting for an answer." in proposed
    if outcome.startswith("Lapsed"):
        challenges.call_off(fight_id=mirrored.pk, player=ben)
    else:
        player, proposal = ada if outcome == "Withdrawn." else ben, mirrored.proposals.get()
        consent.answer(fight_id=mirrored.pk, player=player, proposal_id=proposal.pk, agrees=outcome == "Agreed.")
    assert sent()[0] == f"> - **The proposal in post 1**: {outcome}"
    assert sent(DAY) == []
    fight = cast.fresh(mirrored)
    for export in (write_html(fight, story_only=False), write_text(BBCode(), fight, story_only=False)):
        assert outcome in "".join(export)


def test_a_proposal_that_was_answered_before_it_went_is_one_message(mirrored, ada, ben, sent):
    rulings.propose(mirrored, ada, rulings.WOUND)
    consent.answer(fight_id=mirrored.pk, player=ben, proposal_id=mirrored.proposals.get().pk, agrees=False)
    [line] = last_lines(sent())
    assert line.endswith("Declined.")


@pytest.mark.parametrize("held_up", ["the proposal", "its outcome"])
def test_an_outcome_goes_once_though_words_are_hidden_while_discord_is_down(mirrored, ada, ben, sent, service, held_up):
    rulings.propose(mirrored, ada, rulings.WOUND)
    service.replies = [(500, {})] * (held_up == "the proposal")
    sent()
    consent.answer(fight_id=mirrored.pk, player=ben, proposal_id=mirrored.proposals.get().pk, agrees=False)
    service.replies = [(500, {})] * (held_up == "its outcome")
    sent()
    write_outbox_again(mirrored.pk)
    [line] = last_lines(sent(DAY))
    assert line.endswith("Declined.")


def test_it_mentions_nobody(mirrored, service):
    cast.post(mirrored, 0, text="@everyone <@123456789012345678> [a](https://example.org)")
    sending.send_due()
    [request] = service.received
    message = json.loads(request.body)
    assert request.path == "/webhooks/1/hush-hush?wait=true"
    assert message["allowed_mentions"] == {"parse": [], "users": []}
    assert not any(live in message["content"] for live in ("@everyone", "<@1", "[a]("))


def test_the_longest_post_arrives_whole_in_parts_that_fit(mirrored, sent):
    text = " ".join(f"w{number}*🗡" for number in range(LONGEST_POST))[:LONGEST_POST].rpartition(" ")[0]
    cast.post(mirrored, 0, text=text)
    parts = sent()
    assert max(map(length, parts)) <= 2000
    assert re.findall(r"w\d+", "".join(parts)) == re.findall(r"w\d+", text)


def test_a_hidden_post_is_not_sent_nor_the_rest_of_one_that_is_hidden_halfway(mirrored, service, sent):
    for text in ("Rude " * 1000, "Ruder.", "Polite."):
        cast.post(mirrored, 0, text=text)
    service.replies = [(200, {}), (500, {})]
    assert len(sent()) == 2
    Post.objects.filter(number__lt=3).update(is_hidden=True)
    assert last_lines(sent(60)) == ["Polite."]


def test_a_message_that_waits_is_written_again_without_the_words_that_are_hidden(mirrored, service, sent):
    seat = mirrored.cast[0]
    cast.post(mirrored, 0, text="One.")
    service.replies = [(503, {})]
    assert seat.name in str(sent())
    hiding.hide_each(words.in_fighter(seat)[:1])
    again = sent(60)
    assert (last_lines(again), seat.name in str(again)) == (["One."], False)


def test_a_message_that_fails_keeps_its_place(mirrored, service, sent):
    for text in ("One.", "Two."):
        cast.post(mirrored, 0, text=text)
    service.replies = [(503, {})]
    assert last_lines(sent()) == ["One."]
    assert last_lines(sent(DAY)) == ["One.", "Two."]


def test_after_its_last_try_it_halts_and_can_go_on_from_there(mirrored, ada, ben, service, sent, caplog):
    cast.post(mirrored, 0, text="One.")
    service.replies = [(500, {})] * ATTEMPTS
    assert sum(len(sent(DAY)) for _ in range(ATTEMPTS + 2)) == ATTEMPTS
    assert "has halted" in ada.notices.first().text
    assert ("Halted" in caplog.text, "hush" in caplog.text) == (True, False)
    press(mirrored, ben, "Try again")
    assert last_lines(sent()) == ["One."]


def test_a_lost_connection_is_retried_and_the_log_keeps_the_secret(mirrored, service, sent, caplog, monkeypatch):
    cast.post(mirrored, 0, text="One.")
    with monkeypatch.context() as broken:
        broken.setattr(service.RequestHandlerClass, "do_POST", lambda handler: None)
        assert sent() == []
    assert ("ConnectionError" in caplog.text, "hush" in caplog.text) == (True, False)
    assert last_lines(sent(DAY)) == ["One."]


def test_a_deleted_webhook_is_never_tried_again(mirrored, ben, service, sent):
    service.replies = [(404, {})]
    for text in ("One.", "Two."):
        cast.post(mirrored, 0, text=text)
    assert len(sent() + sent(DAY)) == 1
    assert "no longer exists" in ben.client.get(page_of(mirrored)).text


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (discord_error(400, 220001), "is a forum"),
        (discord_error(403, 160005), "is locked"),
        (discord_error(403, 40333), "firewall"),
        ((307, {"Location": "/elsewhere"}), "status 307"),
    ],
)
def test_a_refusal_halts_it_and_says_why_and_loses_nothing(mirrored, ada, ben, service, sent, reply, why):
    service.replies = [reply]
    for text in ("One.", "Two."):
        cast.post(mirrored, 0, text=text)
    assert last_lines(sent() + sent(DAY)) == ["One."]
    assert why in ada.notices.first().text
    page = cast.soup(ben.client.get(page_of(mirrored)))
    assert (page.main.h2.text, why in page.text) == ("Halted", True)
    assert "has halted" in on_the_desk(mirrored, ben)
    press(mirrored, ben, "Try again")
    assert last_lines(sent()) == ["One.", "Two."]


def test_a_message_that_discord_will_never_take_can_be_skipped_and_a_second_tap_skips_no_other(
    mirrored, ben, service, sent
):
    service.replies = [discord_error(400, 200000)] * 2
    for text in ("One.", "Two.", "Three."):
        cast.post(mirrored, 0, text=text)
    sent()
    tap = {"do": cast.soup(ben.client.get(page_of(mirrored))).find("button", string="Skip that message")["value"]}
    ben.client.post(page_of(mirrored), tap)
    assert last_lines(sent()) == ["Two."]
    assert "Skipped: 1 message" in ben.client.post(page_of(mirrored), tap, follow=True).text
    press(mirrored, ben, "Try again")
    assert last_lines(sent()) == ["Two.", "Three."]


def test_another_webhook_needs_consent_and_takes_up_where_the_last_halted(mirrored, ada, ben, service, sent):
    service.replies = [(200, {}), discord_error(404, 10015)]
    for text in ("One.", "Two.", "Three."):
        cast.post(mirrored, 0, text=text)
    sent()
    form = cast.inputs(cast.soup(ada.client.get(page_of(mirrored))).select("main form")[-1])
    ada.client.post(page_of(mirrored), form | {"do": "propose", "address": f"{WEBHOOK}-new"})
    assert sent() == []
    press(mirrored, ben, "Agree")
    assert last_lines(sent()[1:]) == ["Two.", "Three."]


def test_while_discord_is_down_the_desk_says_so(mirrored, ben, service, sent):
    service.replies = [(502, {})]
    cast.post(mirrored, 0, text="One.")
    version = cast.fresh(mirrored).version
    sent()
    assert "is delayed" in on_the_desk(mirrored, ben)
    assert cast.fresh(mirrored).version > version
    sent(DAY)
    assert "Being mirrored" in on_the_desk(mirrored, ben)


def test_a_429_is_no_failure(mirrored, service, sent):
    service.replies = [(429, {"Retry-After": "1"})] * (ATTEMPTS + 1)
    cast.post(mirrored, 0, text="One.")
    assert sum(len(sent(2)) for _ in range(ATTEMPTS + 4)) == ATTEMPTS + 2
    assert Mirror.objects.get().stage == "on"


def test_the_address_is_checked_again_as_it_is_used(mirrored, service, sent, monkeypatch):
    monkeypatch.setattr(
        "fights.community.notices.transports.discord.ADDRESS", re.compile(re.escape(service.url) + "/other")
    )
    cast.post(mirrored, 0, text="One.")
    assert sent() == []


@pytest.mark.parametrize(
    "reply", [(429, {"Retry-After": "9000"}), (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "9000"})]
)
def test_a_rate_limit_holds_the_mirror_and_the_notices_that_share_its_webhook(mirrored, ada, service, sent, reply):
    ada.client.post("/notices/settings/", {"address": WEBHOOK})
    for text in ("One.", "Two."):
        cast.post(mirrored, 0, text=text)
    service.replies = [reply]
    assert last_lines(sent() + sent(8000)) == ["One."]
    assert Destination.objects.get().rests_until > timezone.now()
    assert last_lines(sent(1000))[-1] == "Two."


def test_a_claim_keeps_others_off_until_it_runs_out_and_then_saves_nothing(mirrored, sent):
    cast.post(mirrored, 0, text="One.")
    stalled = sending._claim_next()
    assert sent() == []
    assert last_lines(sent(CLAIM.total_seconds())) == ["One."]
    assert not sending._release(stalled, *sending.PROGRESS)
    assert Mirror.objects.get().next_number == 2


@pytest.mark.django_db(transaction=True)
def test_several_workers_send_each_post_once_and_in_order(ada, ben, sent):
    for name in "ab":
        fight = cast.begun(ada, ben)
        for number in range(15):
            cast.post(fight, 0, text=f"{name}{number}")
        propose(fight, ada)
        press(fight, ben, "Agree")

    def work(_):
        sending.send_due()
        connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(12)))
    lines = last_lines(sent())
    for name in "ab":
        assert [line for line in lines if re.fullmatch(rf"{name}\d+", line)] == [f"{name}{n}" for n in range(15)]

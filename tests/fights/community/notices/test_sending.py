"""What is true of every way of sending."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from config.logs import SecretlessFormatter
from fights.community.mirrors import sending as mirrors
from fights.community.notices import sending
from fights.community.notices.models import Channel, Delivery, Destination, Notice
from fights.community.notices.telling import notify
from tests.cast import ATTACK, post

HOURS = 60 * 60


def test_a_move_sends_nothing_itself_and_then_each_destination_gets_one(
    fight, phone, webhook, mail_server, service, after
):
    post(fight, 0, ATTACK)
    assert service.received == mail_server.received == []
    after(60)
    after(24 * HOURS)
    assert (len(service.received), len(mail_server.received), Delivery.objects.count()) == (2, 1, 0)


def test_a_player_who_has_seen_the_fight_is_spared(fight, ben, phone, service, after):
    post(fight, 0, ATTACK)
    ben.client.get(fight.get_absolute_url())
    after(60)
    assert service.received == []


def test_an_idle_job_asks_one_question(fight, after, django_assert_num_queries):
    after(60)
    for job in (sending.address_new_notices, partial(sending.send_due, Channel.PUSH), mirrors.send_due):
        with django_assert_num_queries(1):
            job()


def test_notices_that_are_read_or_have_nowhere_to_go_are_passed_over_together(
    ada, ben, phone, django_assert_num_queries
):
    for number in range(20):
        notify(players=[ada, ben], fight=None, kind="turn", text="Your turn.", path="/", once=str(number))
    ben.notices.mark_read()
    with django_assert_num_queries(3):
        sending.address_new_notices()
    assert not Notice.objects.filter(addressed=False).exists()
    assert not Delivery.objects.exists()


def test_a_failing_channel_backs_off_and_holds_up_no_other_and_loses_nothing(fight, phone, mail_server, service, after):
    service.replies = [(500, {})] * 8
    post(fight, 0, ATTACK)
    tries = []
    for seconds in (60, 29, 1, 119, 1, *[3 * HOURS] * 7):
        after(seconds)
        tries.append(len(service.received))
    assert tries == [1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 9]
    assert len(mail_server.received) == 1
    assert not Delivery.objects.exists()


@pytest.mark.parametrize("destination", ["phone", "webhook"])
def test_a_redirect_is_not_followed(request, destination, fight, service, after):
    request.getfixturevalue(destination)
    service.replies = [(307, {"Location": f"{service.url}/elsewhere"})]
    post(fight, 0, ATTACK)
    after(60)
    after(HOURS)
    assert len(service.received) == 1


def test_a_stored_address_is_checked_again_before_it_is_used(
    fight, phone, webhook, service, after, monkeypatch, caplog
):
    monkeypatch.setattr("requests.post", lambda *args, **how: pytest.fail("It tried to connect."))
    Destination.objects.update(address="https://example.org/hush-hush")
    post(fight, 0, ATTACK)
    after(60)
    assert caplog.text.count("does not post to that address") == 2


def test_a_service_that_is_down_is_retried_and_its_address_is_not_logged(fight, phone, webhook, service, after, caplog):
    service.stop()
    post(fight, 0, ATTACK)
    after(60)
    assert caplog.text.count("ConnectionError") == Delivery.objects.count() == 2
    assert "hush" not in caplog.text


def test_secret_paths_are_cut_from_any_log_line():
    record = logging.makeLogRecord({"msg": "/referee/hush/ /unsubscribe/hush/ /api/webhooks/12/hush"})
    assert SecretlessFormatter().format(record) == "/referee/…/ /unsubscribe/…/ /api/webhooks/12/…"


def test_a_delivery_whose_process_died_is_taken_up_again(fight, phone, service, after, monkeypatch):
    post(fight, 0, ATTACK)
    with monkeypatch.context() as dying:
        dying.setattr(sending, "send_due", sending._claim_next)
        after(60)
    after(60)
    assert service.received == []
    after(sending.CLAIM.seconds)
    assert len(service.received) == 1


def test_workers_side_by_side_send_each_notice_once(transactional_db, ben, phone, service):
    def work(_):
        sending.address_new_notices()
        sending.send_due(Channel.PUSH)
        connection.close()

    for number in range(30):
        notify(players=[ben], fight=None, kind="test", text=str(number), path="/", once=str(number))
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))
    assert sorted(int(phone.read(push)["body"]) for push in service.received) == list(range(30))


def test_old_notices_are_forgotten(fight, after):
    sending.forget_old_notices()
    assert Notice.objects.count() == 1
    after(sending.KEPT.total_seconds() + 1)
    sending.forget_old_notices()
    assert Notice.objects.count() == 0

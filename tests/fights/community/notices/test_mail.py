from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from fights.community.notices.models import Delivery
from tests.cast import ATTACK, post


def test_a_letter_links_to_the_post_and_keeps_a_title_as_text(fight, mail_server, after, settings):
    settings.PUBLIC_URL = "https://fights.example.org"
    fight.title = "<b>&\u2028Bcc: eve@example.org =?utf-8?q?=0Ahidden?="
    fight.save()
    move = post(fight, 0, ATTACK, "Private prose.")
    after(60)
    [sent] = mail_server.received
    assert (sent.to, sent.letter.get_content_type()) == (["ben@example.org"], "text/plain")
    assert sent.letter["Subject"].replace("\u200b", "").startswith("<b>& Bcc: eve@example.org =?utf-8?q?=0Ahidden?=: ")
    body = sent.letter.get_content()
    assert body.startswith(fight.title)
    assert f"https://fights.example.org{move.get_absolute_url()}" in body
    assert "Private prose" not in body


def test_one_click_unsubscribes_but_opening_the_link_does_not(ben, mail_server, after):
    def letters_after_another_notice():
        ben.client.post("/notices/test/")
        after(60)
        return len(mail_server.received)

    assert letters_after_another_notice() == 1
    sent, mail_app = mail_server.received[0], Client(enforce_csrf_checks=True)
    link = sent.letter["List-Unsubscribe"].strip("<>")
    assert f"List-Unsubscribe: <{link}>\r\n".encode() in sent.raw
    assert sent.letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    assert "Stop notices by email?" in mail_app.get(urlsplit(link).path).text
    assert letters_after_another_notice() == 2
    assert mail_app.post(urlsplit(link).path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert letters_after_another_notice() == 2
    ben.client.post("/notices/switch/", {"switch": "email-on"})
    assert letters_after_another_notice() == 3
    assert mail_app.post(f"/unsubscribe/{'0' * 32}/").status_code == 404


def test_an_address_must_be_verified_when_the_letter_is_sent(fight, ben, mail_server, after):
    mail_server.replies = ["451 Not now"]
    post(fight, 0, ATTACK)
    after(60)
    EmailAddress.objects.update(verified=False)
    ben.client.post("/notices/test/")
    after(60)
    assert (mail_server.received, Delivery.objects.count()) == ([], 0)


@pytest.mark.parametrize(("reply", "letters"), [("451 Not now", 1), ("554 Never", 0)])
def test_only_a_passing_refusal_is_tried_again(fight, mail_server, after, reply, letters):
    mail_server.replies = [reply]
    post(fight, 0, ATTACK)
    after(60)
    after(60)
    assert len(mail_server.received) == letters

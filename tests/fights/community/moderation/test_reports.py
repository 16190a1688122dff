import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import Player
from fights.community.moderation.models import Ban, Decision, Outcome, Report
from fights.models import Fight
from runtime.limits import Limit
from tests import cast
from tests.cast import file_report, soup

QUEUE = "/admin/moderation/report/"


def as_player(post):
    return f"{post.fight.get_absolute_url()}posts/{post.number}/report/"


def as_spectator(post):
    return f"{post.fight.watch_path}posts/{post.number}/report/"


def queued(host, query=""):
    return [int(box["value"]) for box in soup(host.client.get(QUEUE + query)).select(".action-select")]


def test_players_and_spectators_find_the_form_from_the_post(rude, ben):
    for client, thread in ((ben.client, rude.fight.get_absolute_url()), (Client(), rude.fight.watch_path)):
        more = soup(client.get(thread)).select_one('[aria-label="More for post 1"]')["href"]
        form = soup(client.get(thread + more)).find("a", string="Report it")["href"]
        assert "The host has your report" in client.post(form, {"reason": "spam", "text": "Again."}, follow=True).text
    assert [(each.post, each.reporter) for each in Report.objects.order_by("pk")] == [(rude, ben), (rude, None)]


def test_a_double_click_files_one_report(rude, ben):
    for _ in range(2):
        ben.client.post(as_player(rude), {"reason": "spam"})
    assert Report.objects.count() == 1


@pytest.mark.parametrize(
    ("sent", "complaint"),
    [
        ({"text": "<b>Look</b>"}, "Choose what is wrong with it."),
        ({"reason": "whim", "text": "Look"}, "Select a valid choice."),
        ({"reason": "spam", "text": "x" * 2001}, "That is 2,001 characters, and the limit is 2,000."),
    ],
)
def test_a_bad_report_says_why_and_loses_nothing(rude, ben, sent, complaint):
    page = soup(ben.client.post(as_player(rude), sent))
    assert complaint in page.select_one(".error").text
    assert page.textarea.text.strip() == sent["text"]
    assert not Report.objects.exists()


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_post_that_is_not_there_cannot_be_reported(rude, number):
    assert Client().post(f"{rude.fight.watch_path}posts/{number}/report/", {"reason": "spam"}).status_code == 404


def test_reports_are_limited_for_each_player_and_each_strangers_address(rude, ada, ben, limited):
    for client, path in ((ben.client, as_player(rude)), (Client(), as_spectator(rude))):
        replies = [client.post(path, {"reason": "spam", "text": f"No. {n}"}) for n in range(Limit.REPORTS.most + 1)]
        assert [reply.status_code for reply in replies] == [302] * 10 + [429]
        assert soup(replies[-1]).select_one("#rescued").text.strip() == "No. 10"
    assert Report.objects.count() == 20
    assert ada.client.post(as_player(rude), {"reason": "spam"}).status_code == 302
    assert Client(REMOTE_ADDR="192.0.2.7").post(as_spectator(rude), {"reason": "spam"}).status_code == 302


def test_the_form_shows_a_spectator_nothing_of_a_mature_fight(rude, ben):
    assert "turnip" in Client().get(as_spectator(rude)).text
    Fight.objects.update(is_mature=True)
    page = Client().get(as_spectator(rude)).text
    assert [word for word in ("turnip", rude.byline, rude.fight.title) if word in page] == []
    assert "turnip" in ben.client.get(as_player(rude)).text


def test_one_decision_closes_every_report_of_that_post_and_no_other(rude, ben, host):
    other = cast.post(rude.fight, 1, text="Hm.")
    first, second, third = (
        file_report(post=post, reporter=reporter, reason="spam", text="")
        for post, reporter in ((rude, ben), (rude, None), (other, None))
    )
    assert queued(host) == [third.pk, second.pk, first.pk]
    assert "3 open" in host.client.get("/admin/").text
    host.client.post(f"{QUEUE}{first.pk}/change/", {"do": "dismiss"})
    assert (queued(host), queued(host, "?outcome=dismissed")) == ([third.pk], [second.pk, first.pk])
    assert not rude.fight.posts.filter(is_hidden=True).exists()
    assert "Dismissed." in host.client.get(f"{QUEUE}{first.pk}/history/", follow=True).text


def test_a_report_that_someone_else_has_decided_is_not_said_to_be_dismissed(rude, host):
    page = file_report(post=rude, reporter=None, reason="spam", text="").get_absolute_url()
    cast.moderator().client.post(page, {"do": "hide"})
    assert "nothing was dismissed" in host.client.post(page, {"do": "dismiss"}, follow=True).text
    assert [decision.text for decision in Decision.objects.all()] == ["Hidden."]


def test_many_posts_are_hidden_at_once_from_the_queue(rude, host):
    for post in (rude, cast.post(rude.fight, 1, text="Hm.")):
        file_report(post=post, reporter=None, reason="spam", text="")
    host.client.post(QUEUE, {"action": "hide", "_selected_action": queued(host), "index": 0})
    assert list(rude.fight.posts.values_list("text", "reports__outcome")) == [("", Outcome.HIDDEN)] * 2


def test_a_host_who_reports_a_post_goes_straight_to_the_decision(rude, host):
    page = soup(host.client.post(as_spectator(rude), {"reason": "spam"}, follow=True))
    assert page.select_one("button[value=hide]")


def test_hosts_are_told_once_and_the_notice_goes_when_one_of_them_decides(rude, ben, host):
    for client, path in ((ben.client, as_player(rude)), (Client(), as_spectator(rude))):
        client.post(path, {"reason": "spam", "text": "Turnips."})
    notice = host.notices.unread().get()
    assert notice.text == "A post was reported: spam."
    host.client.post(notice.path, {"do": "dismiss"})
    assert not host.notices.unread().exists()


@pytest.mark.parametrize("decisions", [["hide-and-ban"], ["hide", "ban"]])
def test_the_writer_is_banned_from_the_report(rude, ada, ben, host, decisions):
    page = f"{QUEUE}{file_report(post=rude, reporter=ben, reason='spam', text='').pk}/change/"
    for decision in decisions:
        assert soup(host.client.get(page)).select_one(f"button[value={decision}]")
        host.client.post(page, {"do": decision, "text": "Twice."})
    assert list(Ban.objects.values_list("player", "reason")) == [(ada.pk, "Twice.")]
    assert (Report.objects.get().outcome, rude.fight.posts.first().text) == (Outcome.HIDDEN, "")


def test_staff_who_may_decide_reports_but_not_ban_cannot_ban_from_one(rude, ben, outsider):
    Player.objects.filter(pk=outsider.pk).update(is_staff=True)
    outsider.user_permissions.add(Permission.objects.get(codename="change_report"))
    page = f"{QUEUE}{file_report(post=rude, reporter=ben, reason='spam', text='').pk}/change/"
    assert "may not ban" in outsider.client.post(page, {"do": "ban"}).text
    assert not Ban.objects.exists()

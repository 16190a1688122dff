import pytest

from accounts.models import Player
from fights.community.moderation import hiding
from fights.community.moderation.models import Ban, Decision, HiddenPost, Report
from fights.community.privacy.deletion import delete_account
from fights.models import Fight
from tests import cast
from tests.cast import file_report, soup


@pytest.fixture
def mo(db):
    return cast.moderator()


def decide(staff, player, decision):
    return soup(staff.client.post(f"/staff/players/{player.pk}/", {"do": decision}, follow=True))


def every_page(staff):
    """The text of each that they can reach by links, from either front page."""
    to_visit, visited = ["/staff/", "/admin/"], {}
    while to_visit:
        if (path := to_visit.pop()) not in visited:
            response, folder = staff.client.get(path, follow=True), path.partition("?")[0]
            visited[path] = response.text
            for link in (each["href"] for each in soup(response).select("a[href]")):
                if link.startswith(("/staff/", "/admin/")):
                    to_visit.append(link)
                elif (link.startswith("?") or link[0].isdecimal()) and "?" not in path:
                    to_visit.append(folder + link)
    return " ".join(visited.values())


def test_a_button_makes_a_moderator_and_another_unmakes_them(host, rude):
    tom = cast.member("tom")
    assert tom.client.get("/staff/").status_code == 404
    decide(host, tom, "make-moderator")
    report = file_report(post=rude, reporter=None, reason="spam", text="")
    assert "turnip" in tom.client.get(tom.notices.get().path).text
    decide(host, tom, "dismiss-moderator")
    assert (tom.client.post(report.get_absolute_url(), {"do": "hide"}).status_code, tom.notices.count()) == (404, 0)


def test_only_a_host_chooses_and_only_among_accounts(host, mo, ada):
    tom, other = cast.member("tom"), cast.moderator("max")
    for staff, player, decision, why in (
        (mo, tom, "make-moderator", "Only a host"),
        (mo, other, "dismiss-moderator", "Only a host"),
        (host, host, "dismiss-moderator", "a host stays a host"),
        (host, ada, "make-moderator", "needs an account"),
        (mo, host, "ban", "A host cannot be banned"),
        (mo, other, "ban", "A moderator cannot be banned"),
    ):
        assert why in decide(staff, player, decision).select_one(".error").text
    assert set(Player.objects.filter(is_staff=True, is_active=True)) == {host, mo, other}
    assert not Decision.objects.exists()


def test_they_hide_and_ban_and_the_log_outlasts_their_account(host, mo, rude, ada):
    report = file_report(post=rude, reporter=None, reason="spam", text="")
    page = soup(mo.client.get("/staff/reports/")).select_one(".list a")["href"]
    assert mo.client.post(page, {"do": "hide-and-ban"})["Location"] == "/staff/reports/"
    assert (Ban.objects.get().player, HiddenPost.objects.get().post) == (ada, rude)
    line = " ".join(soup(host.client.get("/staff/log/")).select_one("main li").text.split())
    assert line.startswith(f"{report} · Ada (banned) Banned. Hidden. Mo,")
    delete_account(player=mo)
    assert "Someone who has left" in host.client.get("/staff/log/").text


def test_they_see_no_seed_no_link_and_no_fight_but_what_was_reported(host, mo, rude, ada, ben):
    later = cast.post(rude.fight, 1, text="Said afterwards.")
    private = cast.begun(ada, ben)
    cast.post(private, 0, text="Never reported.")
    file_report(post=rude, reporter=ben, reason="spam", text=f"See https://example.org{later.fight.watch_path}")
    hiding.hide(rude)
    host.client.post("/staff/invitations/", {"note": "For Tom", "most_uses": 1, "days": 1})
    secrets = [*filter(None, sum(Fight.objects.values_list("seed", "invite_secret", "watch_secret"), ()))]
    secrets += [ada.resume_secret, host.invitations.get().secret, "For Tom", "Said afterwards.", "Never reported."]
    read = every_page(mo)
    assert "turnip" in read
    assert [secret for secret in secrets if secret in read] == []


def test_they_neither_see_nor_decide_what_is_about_themselves(host, mo, ben):
    post = cast.post(cast.begun(mo, ben), 0, text="Turnip.")
    report = file_report(post=post, reporter=ben, reason="spam", text="Mo is rude.")
    assert not mo.notices.filter(kind="report").exists()
    for path in (report.get_absolute_url(), f"/admin/moderation/report/{report.pk}/change/"):
        mo.client.post(path, {"do": "dismiss"})
    mo.client.post("/admin/moderation/report/", {"action": "dismiss", "_selected_action": report.pk, "index": 0})
    assert Report.objects.get().outcome == "open"
    host.client.post(report.get_absolute_url(), {"do": "hide"})
    mo.client.post(f"/staff/hidden-posts/{HiddenPost.objects.get().pk}/", {"do": "restore"})
    assert HiddenPost.objects.exists()
    read = every_page(mo)
    assert [words for words in ("Turnip.", "Mo is rude.", str(report)) if words in read] == []


@pytest.mark.parametrize(("query", "found"), [("q=+ÁDA", ["Ada"]), ("show=staff", ["Hana"]), ("q=%00zz&page=x", [])])
def test_players_are_found(host, ada, ben, query, found):
    assert [each.text for each in soup(host.client.get(f"/staff/players/?{query}")).select(".list strong")] == found

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from PIL import Image

from fights.community.notices.telling import notify
from fights.core.following import follow_changes
from tests.cast import ATTACK, begun, post, soup


def unread(player):
    return player.client.get("/notices/count/").json()["unread"]


def is_invited(player):
    return "get a notice" in render_to_string("notices/invitation.html", {"user": player})


def test_the_count_is_in_the_title_and_on_the_bell_until_that_fight_is_opened(fight, ada, ben):
    begun(ada, ben)
    follow_changes()
    page = soup(ada.client.get("/"))
    assert page.title.text.startswith("(2)")
    assert page.select_one("#bell b:not([hidden])").text == "2 unread"
    ben.client.get(fight.get_absolute_url())
    assert soup(ada.client.get(fight.get_absolute_url())).title.text.startswith("(1)")
    ada.client.post("/notices/read/")
    assert soup(ada.client.get("/")).select("#bell b[hidden]")


def test_an_open_page_reads_only_its_own_players_notices(fight, ada, ben):
    assert ben.client.post("/notices/count/", {"fight": fight.pk}).json() == {"unread": 0}
    assert ada.client.post("/notices/count/", {"fight": "9" * 30}).json() == {"unread": 1}
    assert ada.client.post("/notices/count/", {"fight": fight.pk}).json() == {"unread": 0}


def test_a_page_that_is_left_open_counts_a_notice_that_was_still_to_be_made(ada, ben):
    fight = begun(ada, ben)
    assert unread(ada) == 0
    assert ada.client.get("/notices/count/", {"fight": fight.pk}).json() == {"unread": 1}


def test_a_fight_number_too_large_for_the_database_is_just_not_found(ada):
    assert ada.client.get(f"/fights/{'9' * 30}/").status_code == 404


def test_the_list_links_to_posts_and_reads_what_has_no_fight(fight, ben, outsider, django_assert_max_num_queries):
    move = post(fight, 0, ATTACK)
    follow_changes()
    notify(players=[ben], fight=None, kind="challenge", text="<i>Hi</i>", path="/rules/", once="1")
    with django_assert_max_num_queries(8):
        links = soup(ben.client.get("/notices/")).select("a.unread")
    assert [link["href"] for link in links] == ["/rules/", move.get_absolute_url()]
    assert "<i>Hi</i>" in links[0].text
    assert unread(ben) == 1
    assert "Nothing yet" in outsider.client.get("/notices/").text


@pytest.mark.parametrize(
    ("destination", "off"), [("phone", "this-browser-off"), ("webhook", "discord-off"), ("mail_server", "email-off")]
)
def test_only_a_player_with_nothing_turned_on_is_invited(request, ben, destination, off):
    assert is_invited(ben)
    request.getfixturevalue(destination)
    assert not is_invited(ben)
    ben.client.post("/notices/switch/", {"switch": off})
    assert is_invited(ben)


@pytest.mark.parametrize("path", ["read", "count", "push", "switch", "test"])
def test_a_stranger_has_no_notices(client, db, path):
    assert client.post(f"/notices/{path}/").status_code == 404


def test_the_manifests_icons_are_what_it_says(client, db):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        with Image.open(settings.ASSETS / icon["src"].lstrip("/")) as image:
            assert (image.format, f"{image.width}x{image.height}") == ("PNG", icon["sizes"])

"""What the admin must never do, checked on every page that it has."""

import pytest
from django.contrib.auth.models import Permission
from django.core import serializers
from django.test import Client

from accounts.models import Player, SiteSettings
from fights.api.models import Token
from fights.api.tokens import issue_token
from fights.community.moderation import bans, hiding, words
from fights.community.moderation.admin import site
from fights.community.notices.models import Channel, Destination
from fights.core import challenges
from fights.models import Fight, Post, Seat
from tests import cast
from tests.cast import file_report, soup

MARKUP = "<script>alert(1)</script>"
WEBHOOK_KEY = "a-Webhook_key"


@pytest.fixture
def secrets(rude, ada, ben, host):
    """Fills every table that the admin shows, and pastes the secrets where people would."""
    SiteSettings.objects.create()
    waiting = challenges.create_challenge(character=cast.fighter(ada), title=MARKUP, referee_name="R")
    token = issue_token(player=ada, name="A bot")
    webhook = f"https://discord.com/api/webhooks/1/{WEBHOOK_KEY}"
    destination = Destination.objects.create(player=ada, channel=Channel.DISCORD, address=webhook)
    paths = (rude.fight.watch_path, waiting.invite_path, waiting.referee_path, ada.resume_path)
    pasted = " ".join([MARKUP, *(f"https://fights.example.org{path}" for path in paths), token, webhook])
    hidden = cast.post(rude.fight, 1, text=pasted)
    for post in (rude, hidden, cast.post(waiting, 0, text=pasted)):
        file_report(post=post, reporter=ben, reason="spam", text=pasted)
    hiding.hide(hidden)
    hiding.hide_words(words.Words("scene", pasted, ada, waiting))
    bans.ban(player=ben, reason=MARKUP)
    Player.objects.filter(pk=ben.pk).update(name=MARKUP)
    found = [token, Token.objects.get().digest, WEBHOOK_KEY, destination.unsubscribe_secret]
    for row in (
        *Fight.objects.values_list("seed", "invite_secret", "watch_secret", "referee_secret"),
        *Player.objects.values_list("resume_secret", "password"),
    ):
        found += filter(None, row)
    return found


def registered_pages():
    yield "/admin/"
    for model in site._registry:
        folder = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        yield from (f"/admin/{model._meta.app_label}/", folder, f"{folder}add/")
        assert model.objects.exists(), f"Give the fixture a {model.__name__}"
        for row in model.objects.all():
            yield from (f"{folder}{row.pk}/{page}/" for page in ("change", "history", "delete"))


def walk(client):
    """Every registered page, and every admin page that those link to."""
    to_visit, visited = list(registered_pages()), {}
    while to_visit:
        if (path := to_visit.pop()) not in visited:
            visited[path] = response = client.get(path, follow=True)
            for link in (each["href"] for each in soup(response).select("a[href]")):
                if link.startswith("/admin/"):
                    to_visit.append(link.partition("?")[0])
                elif link.startswith("?") and "?" not in path:
                    to_visit.append(path + link)
    return visited


def test_no_page_shows_a_secret_or_has_inline_code(secrets, host):
    pages = walk(host.client)
    assert {response.status_code for response in pages.values()} == {200, 403}
    assert any("/resume/…/" in response.text for response in pages.values())
    for path, response in pages.items():
        assert [secret for secret in secrets if secret in response.text] == [], path
        assert soup(response).select("script:not([src]), style, [style], [onclick]") == [], path
        assert "default-src 'self'" in response["Content-Security-Policy"]


def test_no_page_changes_or_deletes_a_fight_or_a_player(secrets, host):
    def dump():
        return [serializers.serialize("python", each.objects.order_by("pk")) for each in (Fight, Seat, Post, Player)]

    before = dump()
    form = {"post": "yes", "move": "{}", "rolls": "[]", "seed": "0", "text": "x", "is_staff": "on", "_save": "Save"}
    for path in list(registered_pages()):
        host.client.post(path, form)
        host.client.post(path, form | {"action": "delete_selected", "_selected_action": host.pk, "index": 0})
    assert dump() == before
    assert not {Fight, Seat, Post} & set(site._registry)


@pytest.mark.parametrize(
    "query",
    [
        "accounts/player/?resume_secret__startswith=a",
        "accounts/player/?password__startswith=a",
        "accounts/player/?_to_field=resume_secret",
        "moderation/report/?post__fight__seed__startswith=a",
        "moderation/hiddenpost/?post__fight__watch_secret__gt=8",
    ],
)
def test_no_list_can_be_filtered_by_a_secret(host, query):
    assert host.client.get(f"/admin/{query}").status_code == 400


def test_players_are_found_by_name(ada, ben, host):
    assert [cell.text for cell in soup(host.client.get("/admin/accounts/player/?q=+aDa+")).select("tbody th")] == [
        "Ada"
    ]


def test_it_is_not_there_for_players_and_sends_strangers_to_log_in(secrets, ada):
    for path in registered_pages():
        assert {ada.client.get(path).status_code, ada.client.post(path, {"do": "hide"}).status_code} == {404}
        assert Client().get(path)["Location"] == f"/account/login/?next={path}"


def test_staff_who_may_only_look_cannot_decide(ada, ben):
    Player.objects.filter(pk=ada.pk).update(is_staff=True)
    page = f"/admin/accounts/player/{ben.pk}/change/"
    assert ada.client.get(page).status_code == 404
    ada.user_permissions.add(Permission.objects.get(codename="view_player"))
    assert "may look, but not decide" in ada.client.post(page, {"do": "ban"}).text
    assert Player.objects.get(pk=ben.pk).is_active


def test_the_only_login_is_the_sites_own_with_its_limits(host, limited, monkeypatch):
    client, form = Client(), {"login": "hana", "username": "hana", "password": "a long password"}
    assert client.post("/admin/login/", form).status_code == 404
    login = client.get("/admin/")["Location"]
    assert client.post(login, form)["Location"] == "/admin/"
    monkeypatch.setattr("runtime.limits.Limit.LOGINS.most", 1)
    assert Client().post(login, form).status_code == 429

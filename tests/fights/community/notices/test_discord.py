import json
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from fights.community.notices.models import LONGEST_PATH
from fights.community.notices.telling import notify
from fights.community.notices.transports import discord, web
from fights.models import LONGEST_TITLE
from tests.cast import ATTACK, post


def test_it_pings_its_player_alone_and_titles_stay_text(fight, webhook, service, after, settings):
    settings.PUBLIC_URL = "https://fights.example.org"
    fight.title = "@everyone <@1> **[a](b)"
    fight.save()
    move = post(fight, 0, ATTACK)
    after(60)
    [sent] = service.received
    assert sent.path == "/webhooks/1/hush-hush?wait=true"
    assert json.loads(sent.body) == {
        "content": "<@123456789012345678> **@\u200beveryone \\<@\u200b1\\> \\*\\*\\[a\\](b)**\n"
        f"Your turn: {fight.names[1]} to resist.\n<https://fights.example.org{move.get_absolute_url()}>",
        "allowed_mentions": {"parse": [], "users": ["123456789012345678"]},
    }


def test_with_no_id_it_pings_nobody_and_with_no_url_it_links_as_the_player_came(fight, ben, webhook, service, after):
    assert "hush" not in ben.client.get("/notices/settings/").text
    ben.client.post("/notices/settings/", {"address": "", "discord_id": ""}, headers={"Host": "localhost:8123"})
    post(fight, 0, ATTACK)
    after(60)
    message = json.loads(service.received[0].body)
    assert message["allowed_mentions"] == {"parse": [], "users": []}
    assert "<http://localhost:8123/fights/" in message["content"]


def test_the_largest_notice_fits_in_a_message(fight, ben, webhook, service, after):
    fight.title = "*" * LONGEST_TITLE
    fight.save()
    notify(players=[ben], fight=fight, kind="turn", text="@" * 9000, path="/".ljust(LONGEST_PATH, "a"), once="1")
    after(60)
    assert len(json.loads(service.received[0].body)["content"]) <= 2000


@pytest.mark.parametrize("status", [401, 404])
def test_a_deleted_webhook_is_never_tried_again_and_its_player_can_see_why(ben, webhook, service, after, status):
    service.replies = [(status, {})]
    for _ in range(2):
        ben.client.post("/notices/test/")
    after(60)
    assert len(service.received) == 1
    assert "no longer exists" in ben.client.get("/notices/settings/").text


@pytest.mark.parametrize(
    ("reply", "adas_webhook", "at_first", "in_all"),
    [
        ((429, {"Retry-After": "90"}), 1, 1, 3),
        ((429, {"Retry-After": "90"}), 2, 2, 3),
        ((429, {"Retry-After": "90", "X-RateLimit-Global": "true"}), 2, 1, 3),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "89.5"}), 1, 1, 2),
        ((200, {"X-RateLimit-Remaining": "1", "X-RateLimit-Reset-After": "89.5"}), 1, 2, 2),
    ],
)
def test_a_rate_limit_holds_all_who_share_it(ada, ben, webhook, service, after, reply, adas_webhook, at_first, in_all):
    ada.client.post("/notices/settings/", {"address": f"https://discord.com/api/webhooks/{adas_webhook}/hush-hush"})
    service.replies = [reply]
    notify(players=[ben, ada], fight=None, kind="deadline", text="Soon.", path="/", once="1")
    after(60)
    after(89)
    assert len(service.received) == at_first
    after(1)
    assert len(service.received) == in_all


@pytest.mark.parametrize(
    ("header", "seconds"), [("2.5", 2.5), ("-4", 1), ("inf", 86400), ("nan", None), ("soon", None)]
)
def test_any_retry_after_is_read_safely(header, seconds):
    assert web.wait_in(header) == (seconds and timedelta(seconds=seconds))


def test_retry_after_may_be_a_date(db, after):
    after(0)
    assert 599 <= web.wait_in(http_date(timezone.now().timestamp() + 600)).total_seconds() <= 600


@pytest.mark.parametrize("start", ["discord.com/api", "discordapp.com/api", "canary.discord.com/api/v9"])
def test_a_webhook_is_kept_in_one_form(start):
    address = discord.address_from(f"https://{start}/webhooks/12/a_B-3?thread_id=4")
    assert address == "https://discord.com/api/v10/webhooks/12/a_B-3?thread_id=4"
    assert discord.ADDRESS.fullmatch(address)


@pytest.mark.parametrize(
    ("ending", "kept"),
    [
        ("/", ""),
        ("?wait=true", ""),
        ("/?wait=true&thread_id=4", "?thread_id=4"),
        ("?thread_id=4&wait=true", "?thread_id=4"),
        ("?wait=true?thread_id=4", "?thread_id=4"),
    ],
)
def test_a_webhook_is_taken_as_people_copy_it(ending, kept):
    address = discord.address_from(f"https://discord.com/api/webhooks/12/a{ending}")
    assert address == f"https://discord.com/api/v10/webhooks/12/a{kept}"


def test_it_names_itself_as_discord_asks(ben, webhook, service, after, settings):
    settings.PUBLIC_URL = "https://fights.example.org"
    ben.client.post("/notices/test/")
    after(60)
    assert service.received[0].headers["User-Agent"].startswith("DiscordBot (https://fights.example.org, 1)")


@pytest.mark.parametrize(
    "form",
    [
        {"address": "http://discord.com/api/webhooks/1/a"},
        {"address": "https://discord.com.example.org/api/webhooks/1/a"},
        {"address": "https://discord.com@example.org/api/webhooks/1/a"},
        {"address": "https://discord.com:444/api/webhooks/1/a"},
        {"address": "https://discord.com/api/webhooks/1/a/../../../users"},
        {"address": "https://127.0.0.1/api/webhooks/1/a"},
        {"address": "https://discord.com/api/webhooks/1/a?thread_id=arena"},
        {"address": ""},
        {"address": "https://discord.com/api/webhooks/1/a", "discord_id": "&123456789012345678"},
    ],
)
def test_anything_else_is_refused(ben, form):
    assert 'aria-invalid="true"' in ben.client.post("/notices/settings/", form).text
    assert not ben.destinations.exists()

import json

import pytest
from playwright.sync_api import expect

from tests.browser.site import whose_move

PLAY_IT_OUT = """
from fights.models import Fight
from tests import cast

fight = Fight.objects.latest("pk")
while not fight.has_ended:
    [(seat, duty)] = fight.standing.duties.items()
    cast.post(fight, seat, cast.RESIST if duty.task == "resist" else cast.ATTACK)
    fight = cast.fresh(fight)
"""


def download(person, link):
    with person.page.expect_download() as started:
        person.follow(link)
    return started.value


def overflows(person):
    return person.page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.fixture
def watched(duel, person, server):
    """A spectator of a fight that has been played to its end."""
    ada, ben = duel
    whose_move(ada, ben).post("*She lunges.* ((brb))")
    watcher = person("Cy", permissions=["clipboard-read", "clipboard-write"])
    watcher.thread = ada.share()
    server.run("shell", "-c", PLAY_IT_OUT)
    return watcher


@pytest.mark.long
def test_a_spectator_takes_a_fight_away_and_verifies_it(watched, server, tmp_path):
    watched.page.goto(f"{watched.thread}export/")
    assert not overflows(watched)
    record = download(watched, "Download the record")
    assert record.suggested_filename == "The bridge at dusk.json"
    assert server.run("verify", record.path()).stdout.startswith("Verified.")
    assert "wins" in server.run("replay", record.path()).stdout

    download(watched, "Web page, With mechanics").save_as(tmp_path / "fight.html")
    watched.page.goto((tmp_path / "fight.html").as_uri())
    expect(watched.posts).to_have_count(json.loads(record.path().read_text())["post_count"])
    expect(watched.page.locator(".post .prose").first).to_have_css("white-space", "pre-wrap")

    watched.page.goto(f"{watched.thread}posts/1/copy/")
    watched.press("Copy BBCode: The post")
    watched.sees("Copied")
    assert "\n\n[i]She lunges.[/i] ((brb))\n\n" in watched.page.evaluate("navigator.clipboard.readText()")


def test_the_recaps_chart_leads_to_a_post_by_keyboard(watched):
    watched.page.goto(f"{watched.thread}recap/")
    assert not overflows(watched)
    step = watched.page.get_by_role("group", name="HP, post by post").get_by_role("link").first
    number = step.locator("text").text_content()
    assert step.bounding_box()["width"] >= 24
    watched.page.get_by_role("link", name="Export it").focus()
    watched.page.keyboard.press("Tab")
    watched.page.keyboard.press("Enter")
    expect(watched.page.locator(f"#post-{number}")).to_be_in_viewport()

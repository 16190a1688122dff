"""From an empty data folder to a named site, with a moderator and an invited member."""

import re
import sys
from io import BytesIO

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.test_moderation import PASSWORD, check_page
from tests.server import Server

NAME = "Ink and Iron"


@pytest.fixture
def new_site(tmp_path):
    site = Server(tmp_path, [sys.executable, "manage.py"])
    site.data.mkdir()  # so that it is given no database to start from
    yield site.start()
    site.stop()
    assert "Traceback" not in site.log


def logo():
    picture, file = Image.new("RGBA", (300, 300)), BytesIO()
    ImageDraw.Draw(picture).regular_polygon((150, 150, 120), 6, outline="black", width=24)
    picture.save(file, "PNG")
    return {"name": "logo.png", "mimeType": "image/png", "buffer": file.getvalue()}


def join(visitor, link):
    visitor.page.goto(link)
    check_page(visitor)
    visitor.page.get_by_label("Username").fill(visitor.name)
    visitor.page.get_by_label("Password").fill(PASSWORD)
    visitor.press("Make the account")


def open_settings(host, page):
    host.follow("Run the site")
    host.follow(page)


@pytest.mark.long
def test_a_host_names_the_site_shuts_it_and_invites_a_member_and_a_moderator(person, new_site):
    host, mo, tom, stranger = (person(name, new_site) for name in ("Hana", "Mo", "Tom", "Wes"))
    link = next(found[0] for line in new_site.process.stdout if (found := re.search(r"http\S+/join/\S+", line)))
    join(host, link)
    host.page.get_by_label("The site’s name").fill(NAME)
    host.page.get_by_label("Logo").set_input_files(logo())
    host.page.get_by_label("Accent colour").fill("#ffd700")
    host.page.get_by_label("Welcome text").fill("A guild of *duellists* who write.")
    host.press("Save")
    host.sees(NAME, ".wordmark")
    for theme, colour in (("dark", "rgb(255, 215, 0)"), ("light", re.compile(r"rgb\(1\d\d, \d\d, 0\)"))):
        host.page.emulate_media(color_scheme=theme)
        expect(host.page.locator(".wordmark")).to_have_css("color", colour)
        check_page(host)
    assert stranger.page.goto(link).status == 404

    stranger.page.goto("/lobby/")
    open_settings(host, "Who may join and read")
    host.page.get_by_label("Anyone can make an account").uncheck()
    host.page.get_by_label("Members only", exact=True).check()
    host.press("Save")
    stranger.sees("no longer live", "#connection")
    stranger.page.reload()
    stranger.sees("A guild of duellists who write.")
    stranger.sees("To join, you need an invitation.")

    host.follow("make an invitation")
    host.page.get_by_label("It lets in").select_option("10 people")
    host.press("Make an invitation")
    invitation = host.page.get_by_label("The invitation’s link").input_value()
    for member in (mo, tom):
        join(member, invitation)
    tom.follow("Lobby")
    tom.follow("Members")
    expect(tom.page.locator("#members .name")).to_have_text(["Hana", "Mo", "Tom"])

    open_settings(host, "Players")
    host.page.get_by_role("link", name=re.compile(r"^Mo\b")).click()
    host.press("Make a moderator")
    mo.page.reload()
    mo.follow("Moderate")
    assert "Settings" not in mo.page.locator("main").inner_text()
    mo.follow("Players")
    mo.follow("Tom")
    mo.page.get_by_text("Ban them…").click()
    mo.press("Ban this player")
    tom.page.reload()
    tom.sees("This site is for its members.")
    open_settings(host, "The log")
    expect(host.page.locator("main li").first).to_contain_text(re.compile(r"Tom.*Banned\.\s+Mo,", re.DOTALL))
    check_page(host)
    open_settings(host, "Discord")
    check_page(host)

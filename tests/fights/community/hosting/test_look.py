import re
from email import message_from_bytes, policy
from io import BytesIO
from itertools import product
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from accounts.models import Icon, SiteSettings
from fights.community.hosting import accent
from fights.core import challenges
from tests.cast import inputs, soup

NAME = 'Ink & "Iron" <b>'


def save(host, page="look", **changes):
    form = inputs(soup(host.client.get(f"/staff/{page}/")).select_one("main form"))
    return host.client.post(f"/staff/{page}/", form | changes, follow=True)


def upload(picture, kind="PNG"):
    picture.save(file := BytesIO(), kind)
    return SimpleUploadedFile("logo", file.getvalue())


def icons():
    """As a phone would fetch them."""
    found = Client().get("/manifest.webmanifest").json()["icons"]
    pictures = [Image.open(BytesIO(Client().get(each["src"]).content)) for each in found]
    assert [each["sizes"] for each in found] == [f"{each.width}x{each.height}" for each in pictures]
    return pictures


def near(*colour):
    return pytest.approx(colour, abs=8)  # an upload passes through WebP


def preview(path):
    return {tag["property"]: tag["content"] for tag in soup(Client().get(path)).select("meta[property]")}


def test_the_name_and_the_welcome_reach_pages_previews_and_the_home_screen(host, fight):
    save(host, name=f"  {NAME} ", welcome="**Draw** your pen. ||A secret.||", logo=upload(Image.new("RGB", (9, 9))))
    page = soup(Client().get("/"))
    assert (page.h1.text.strip(), page.select_one(".wordmark").text.strip()) == (NAME, NAME)
    assert page.title.text.endswith(f"· {NAME}")
    assert page.select_one("#welcome strong").text == "Draw"
    assert page.select_one("meta[name=description]")["content"] == "Draw your pen. [spoiler]"
    shown = preview(challenges.set_watch_link(fight_id=fight.pk, shared=True).watch_path)
    assert (shown["og:site_name"], shown["og:title"]) == (NAME, "The bridge")
    assert Client().get(shown["og:image"])["Content-Type"] == "image/png"
    assert Client().get("/manifest.webmanifest").json()["name"] == NAME


@pytest.mark.parametrize("name", [NAME, "Épée, Ltd: 剣" * 3, "=?utf-8?b?QQ==?="])
def test_mail_comes_under_the_sites_name(host, name, settings, mailoutbox):
    settings.SENDS_MAIL, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"
    save(host, name=name)
    Client().post("/account/signup/", {"username": "tom", "email": "tom@example.org", "password1": "a long password"})
    letter = message_from_bytes(mailoutbox[0].message().as_bytes(), policy=policy.default)
    [sender] = letter["From"].addresses
    assert sender.addr_spec == "riposte@localhost"
    assert sender.display_name.replace("\u200b", "").replace(" ", "") == name.replace(" ", "")
    subject = " ".join(letter["Subject"].replace("\u200b", "").split())  # Python may double a space where it folds
    assert subject.startswith(f"{name}: ")
    assert f"Hello from {name}!" in letter.get_content()


def test_a_wide_logo_is_kept_whole_and_dark_lines_get_a_light_ground(host):
    logo = Image.new("RGBA", (1000, 100))
    for end in (0, 950):
        logo.paste("black", (end, 20, end + 50, 80))
    save(host, logo=upload(logo))
    _, large, maskable = icons()
    assert [large.getpixel((x, 256)) for x in (5, 256, 506)] == [near(0, 0, 0), near(0xFA, 0xF6, 0xEE), near(0, 0, 0)]
    assert maskable.getpixel((5, 256)) == near(0xFA, 0xF6, 0xEE)


def test_the_logo_outlasts_other_changes_and_without_one_the_icon_takes_the_accent(host):
    save(host, logo=upload(Image.new("RGB", (40, 40), "lime"), "GIF"))
    save(host, accent="#1F5C9E")
    assert icons()[0].getpixel((0, 0)) == near(0, 255, 0)
    save(host, without_logo="on")
    assert icons()[0].getpixel((0, 0)) == (0x1F, 0x5C, 0x9E)
    save(host, usual_accent="on")
    assert not Icon.objects.exists()
    assert not soup(Client().get("/")).select("[href^='/site/']")


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (lambda: {"logo": SimpleUploadedFile("logo.svg", b"<svg onload='alert(1)'/>")}, "cannot be read as a picture"),
        (lambda: {"logo": upload(Image.new("1", (9000, 9000)))}, "megapixels"),
        (lambda: {"accent": "red; } body { display: none"}, "not a colour"),
        (lambda: {"name": "x" * 41}, "the limit is 40"),
    ],
)
def test_bad_input_says_why_saves_nothing_and_loses_no_words(host, changes, complaint):
    page = soup(save(host, welcome="Hello there.", **changes()))
    assert complaint in page.select_one("p.error").text
    assert page.textarea.text.strip() == "Hello there."
    assert not SiteSettings.objects.exists()


def test_the_accent_is_a_stylesheet_of_this_site(host):
    save(host, accent="yellow")
    page = soup(Client().get("/lobby/"))
    assert not page.select("style, [style]")
    sheet = Client().get(page.select_one("link[href^='/site/'][rel=stylesheet]")["href"])
    light, dark = re.findall(r"--brand: #(\w{6})", sheet.text)
    assert (sheet["Content-Type"], dark) == ("text/css", "ffff00")
    assert light[:2] == light[2:4] < "80"


def test_any_accent_can_be_read_on_every_surface_of_both_themes():
    assert round(accent.contrast((0x76, 0x76, 0x76), (255, 255, 255)), 2) == 4.54  # WCAG's darkest passing grey
    css = (Path(__file__).parents[4] / "static/css/base.css").read_text()
    surfaces = [tuple(bytes.fromhex(each)) for each in re.findall(r"--(?:paper|raised|sunken): #(\w{6})", css)]
    for colour in product(range(0, 256, 51), repeat=3):
        light, dark = (tuple(bytes.fromhex(each)) for each in re.findall(r"#(\w{6})", accent.stylesheet(colour)))
        assert min(map(accent.contrast, [light] * 3 + [dark] * 3, surfaces)) >= 4.5, colour


def test_an_announcement_stays_until_it_is_dismissed_and_the_next_one_shows(host, ada):
    def shown(client):
        return soup(client.get("/lobby/")).select_one(".announcement")

    save(host, "announcement", announcement="Cup on *Friday*.")
    form = shown(ada.client).form
    assert ada.client.post(form["action"], {"read": form.button["value"]})["Location"] == "/lobby/"
    assert (shown(ada.client), shown(Client()).em.text) == (None, "Friday")
    save(host, "announcement", announcement="Cup on Saturday.")
    assert "Saturday" in shown(ada.client).text
    save(host, "announcement", announcement=" ")
    assert not shown(Client())


def test_one_page_undoes_nothing_of_another_and_each_change_is_logged(host):
    stale = inputs(soup(host.client.get("/staff/look/")).select_one("main form"))
    save(host, "access", is_members_only="on")
    host.client.post("/staff/look/", stale | {"name": "Ink"})
    save(host, "rules")
    assert list(SiteSettings.objects.values_list("name", "is_members_only")) == [("Ink", True)]
    assert [each.text for each in host.decisions.order_by("pk")] == ["Members only: on.", "The site’s name: changed."]

import shutil
import subprocess
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZIP_STORED, ZipFile

import pytest
from django.test import Client
from PIL import Image

from characters.models import Portrait
from fights.community.moderation import hiding
from fights.community.profiles.chapters import link
from fights.core import challenges
from fights.core.talk import say
from fights.exports.log import BATCH
from fights.models import Fight
from tests import cast
from tests.fights.community.profiles.public import listed, titled
from tests.fights.exports.logs import eventful, padded

EVERY_MARK = (
    "*Steel* **rings** & <sparks> fly\ufffe. ||A secret|| ((an aside))\n[hr]\n> Quoted\n[spoiler=Later]Hidden[/spoiler]"
    "[center][color=red][size=5]橋の決闘[/size][/color][/center][quote=Tor]No.[/quote] x[sup]2[/sup]\n"
    "https://example.org/café?a=1&b=2 https://under_score.example/100% https://пример.рф/?tags[]=a#b#c "
    "[url=example.org:99999/a]a link[/url]"
)


def book(client, address):
    response = client.get(address)
    assert response["Content-Type"] == "application/epub+zip"
    return ZipFile(BytesIO(response.getvalue()))


def words(archive, name):
    return " ".join("".join(ElementTree.fromstring(archive.read(f"book/{name}")).itertext()).split())


def give_a_face(seat, colour):
    picture = BytesIO()
    Image.new("RGB", (256, 256), colour).save(picture, "WEBP", lossless=True)
    seat.portrait = Portrait.objects.create(webp=picture.getvalue())
    seat.save()


@pytest.fixture
def saga(ada, ben):
    """Three chapters, of which the second is private."""
    chapters = [titled(cast.begun(ada, ben), title) for title in ("Dawn & <after>", "正午", "Dusk")]
    for fight in chapters:
        cast.post(fight, 0, text=f"Words of {fight.title}.")
    for fight in chapters[1:]:
        link(fight_id=chapters[0].pk, other_id=fight.pk, player=ada)
    return listed(chapters[0]), chapters[1], listed(chapters[2])


def test_a_book_has_a_cover_contents_the_cast_and_the_story(fight, ada):
    give_a_face(fight.cast[0], "#00ff00")
    cast.post(fight, 0, cast.ATTACK, EVERY_MARK)
    hiding.hide(cast.post(fight, 1, cast.RESIST, "You turnip."))
    say(fight_id=fight.pk, player=ada, key="k", text="Table talk.")
    archive = book(ada.client, f"{fight.get_absolute_url()}export/story.epub")

    first = archive.infolist()[0]
    assert (first.filename, first.compress_type, first.flag_bits, archive.testzip()) == (
        "mimetype",
        ZIP_STORED,
        0,
        None,
    )
    assert words(archive, "contents.xhtml").endswith("The cast The bridge")
    assert all(name in words(archive, "cast.xhtml") for name in fight.names)
    red, green, _ = Image.open(archive.open("book/cover.jpg")).getpixel((365, 1230))
    assert red < 10 < 245 < green

    story = words(archive, "chapter-1-1.xhtml")
    assert "Steel rings & <sparks> fly." in story
    assert [each for each in ("an aside", "turnip", "Table talk", "d20") if each in story] == []
    whole = words(book(ada.client, f"{fight.get_absolute_url()}export/fight.epub"), "chapter-1-1.xhtml")
    assert "an aside" in whole
    assert "d20" in whole


def test_a_saga_has_just_the_chapters_that_its_reader_can_open(saga, ada):
    def contents(client, address):
        return words(book(client, address), "contents.xhtml").partition("The cast ")[2]

    own, watched = f"{saga[2].get_absolute_url()}export/", f"{saga[2].watch_path}export/"
    assert contents(ada.client, f"{own}saga.epub") == "1. Dawn & <after> 2. 正午 3. Dusk"
    assert contents(Client(), f"{watched}saga.epub") == "1. Dawn & <after> 2. Dusk"
    assert contents(ada.client, f"{own}story.epub") == "Dusk"
    assert words(book(ada.client, f"{own}saga.epub"), "cast.xhtml").count(saga[0].names[0]) == 1
    assert "All 2 chapters" in Client().get(watched).text

    Fight.objects.filter(pk=saga[0].pk).update(is_mature=True)
    assert contents(Client(), f"{watched}saga.epub") == "Dusk"


def test_one_tap_at_the_end_of_a_chapter_opens_the_start_of_the_next(saga):
    [onward] = cast.soup(Client().get(saga[0].watch_path)).select("#next-chapter a")
    assert "Words of Dusk." in cast.soup(Client().get(onward["href"])).select_one("#post-1").text


def test_a_long_chapter_is_sent_in_parts_and_ends_once(fight, ada):
    cast.post(fight, 0, text="Once more.")
    padded(fight, 2 * BATCH + 1)
    archive = book(ada.client, f"{fight.get_absolute_url()}export/story.epub")
    parts = [words(archive, f"chapter-1-{part}.xhtml") for part in (1, 2, 3)]
    assert [(part.count("Once more."), "To be continued" in part) for part in parts] == [
        (BATCH, False),
        (BATCH, False),
        (1, True),
    ]


@pytest.mark.long
def test_books_pass_epubcheck(saga, ada, ben, tmp_path):
    give_a_face(saga[0].cast[0], "teal")
    Fight.objects.filter(pk=saga[1].pk).update(scene=EVERY_MARK, content_note="<Rain>", is_mature=True)
    padded(saga[2], BATCH + 1)
    crowd = eventful(ada, ben, "d100", seats=4)
    cast.post(crowd, 0, text=EVERY_MARK)
    waiting = challenges.create_challenge(character=cast.fighter(ada), title="مبارزة")
    for fight, name in ((saga[0], "saga.epub"), (crowd, "fight.epub"), (waiting, "story.epub")):
        (tmp_path / name).write_bytes(ada.client.get(f"{fight.get_absolute_url()}export/{name}").getvalue())
        # Debian's command is a link to the jar, which not every kernel can run by itself.
        command = ["java", "-jar", shutil.which("epubcheck"), "--failonwarnings", tmp_path / name]
        checked = subprocess.run(command, capture_output=True, text=True, check=False)
        assert checked.returncode == 0, checked.stdout + checked.stderr

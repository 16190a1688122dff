"""Icons and art: adding and cropping them, wearing one for a post, and a host hiding them."""

from base64 import b64encode
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from characters.models import MOST_ICONS, Icon, Persona, Portrait, picture_url
from fights.community.moderation.models import HiddenWords
from fights.community.privacy.tidying import tidy
from fights.community.profiles.faces import add_icon
from fights.community.profiles.joining import join
from fights.models import Post
from tests import cast
from tests.cast import inputs, soup
from tests.characters.test_builder import form_at
from tests.fights.community.moderation.test_any_words import decide, report, report_post
from tests.fights.community.privacy.conftest import data_of, delete, downloaded
from tests.fights.community.profiles.public import listed
from tests.fights.community.profiles.test_pages import texts, visit
from tests.fights.community.profiles.test_personas import write_biography
from tests.fights.pages.test_queries import HTMX, from_the_page, statements

RED, BLUE = pytest.approx((255, 0, 0), abs=9), pytest.approx((0, 0, 255), abs=9)


def figure(name="grin.png"):
    """Red above, and blue below."""
    picture = Image.new("RGB", (60, 180), "blue")
    picture.paste("red", (0, 0, 60, 90))
    picture.save(content := BytesIO(), "PNG")
    return SimpleUploadedFile(name, content.getvalue())


def send(player, character, *uploads, **form):
    return player.client.post(f"/fighters/{character.pk}/faces/", {"upload": uploads, **form}, follow=True)


def colour(picture_id):
    return Image.open(BytesIO(Client().get(picture_url(picture_id)).content)).getpixel((128, 128))


def composer(player, fight):
    return inputs(soup(player.client.get(fight.get_absolute_url())).select_one("#composer"))


def write(player, fight, **form):
    return player.client.post(fight.get_absolute_url(), composer(player, fight) | {"text": "Ha.", "do": "say"} | form)


def worn(player, fight):
    posts = soup(player.client.get(fight.get_absolute_url())).select(".post")
    return [post.img and post.img["src"] for post in posts]


@pytest.fixture
def isolde(fight):
    return fight.cast[0].character


@pytest.fixture
def grin(ada, isolde):
    """It is added once the fight has begun."""
    send(ada, isolde, figure())
    return Icon.objects.get()


def test_an_upload_leads_to_its_crop_which_can_be_changed_again(ada, isolde):
    page = send(ada, isolde, figure())
    assert (Icon.objects.get().label, colour(Icon.objects.get().picture_id)) == ("grin", RED)
    for down, expected in ((100, BLUE), (10, RED)):
        address, form = page.request["PATH_INFO"], inputs(soup(page).select_one("#crop"))
        page = ada.client.post(address, form | {"down": down, "stay": 1}, follow=True)
        assert colour(Icon.objects.get().picture_id) == expected
    assert inputs(soup(page).select_one("#crop"))["down"] == ["10.0"]
    for bad in ("nan", "-1", "", "101"):
        assert soup(ada.client.post(page.request["PATH_INFO"], form | {"size": bad})).select("#crop .error")
    assert ada.client.post(address, form).url == f"/fighters/{isolde.pk}/faces/"  # an outdated page


def test_the_builders_portrait_can_be_cropped_and_belongs_to_the_guest_whom_it_made(client, db):
    form = inputs(soup(client.get("/fighters/new/pool/")).select_one("main form"))
    client.post("/fighters/new/pool/", form | {"player_name": "Sam", "name": "Ash", "upload": figure()})
    sheet = Persona.objects.get().sheets.get()
    assert [each.owner for each in Portrait.objects.all()] == [sheet.owner] * 2
    client.post(f"/fighters/{sheet.pk}/faces/{sheet.portrait_id}/", {"size": 50, "across": 0, "down": 100})
    assert colour(Persona.objects.get().sheets.get().portrait_id) == BLUE


def test_nobody_wears_anothers_picture(grin, isolde, fight, ada, ben):
    ada.characters.update(portrait=(older := Portrait.objects.create(webp=b"with no owner")))
    address = f"/fighters/{fight.cast[1].character_id}/"
    for picture in (grin.picture, older):
        assert "no longer here" in ben.client.post(address, form_at(ben, address, portrait=picture.pk)).text
    ada.client.post(f"/fighters/{isolde.pk}/", form_at(ada, f"/fighters/{isolde.pk}/", name="Ash"))
    assert ada.characters.values_list("name", "portrait").get() == ("Ash", older.pk)
    write(ben, fight, icon0=grin.pk, icon1=grin.pk)
    assert worn(ben, fight) == [None]


def test_a_bad_file_keeps_no_other_out_and_there_is_room_for_24(ada, isolde):
    page = send(ada, isolde, figure(), SimpleUploadedFile("notes.png", b"words"), figure())
    assert "notes.png: That file cannot be read" in page.text
    assert "Choose a picture first" in send(ada, isolde).text
    for _ in range(MOST_ICONS - 3):
        add_icon(isolde.persona, Portrait.objects.first())
    assert "more than the 24" in send(ada, isolde, figure(), figure()).text
    send(ada, isolde, figure())
    assert Icon.objects.count() == MOST_ICONS
    send(ada, other := cast.fighter(ada, "pool"), figure())
    assert "more than the 24" in ada.client.post(f"/fighters/{isolde.pk}/sheets/", {"other": other.pk}).text


def test_a_full_allowance_takes_no_more_until_something_is_removed(ada, isolde, grin, monkeypatch):
    monkeypatch.setattr("characters.pictures.ALLOWANCE", 100)
    assert "that a player may store. Remove" in send(ada, isolde, figure(), art="new").text
    ada.client.post(f"/fighters/{isolde.pk}/faces/{grin.picture_id}/", {"remove": 1})
    send(ada, isolde, figure(), art="new")
    assert list(Portrait.objects.all()) == [Persona.objects.get(owner=ada).art]


def test_art_is_whole_on_the_page_and_an_icon_can_be_cut_from_it(ada, ben, isolde):
    send(ada, isolde, figure(), art="new")
    art = Client().get(soup(visit(isolde, ben)).select_one(".art")["src"])
    assert Image.open(BytesIO(art.content)).size == (60, 180)
    send(ada, isolde, from_art=1)
    assert colour(Icon.objects.get().picture_id) == RED


def test_an_icon_belongs_to_the_draft_and_then_to_one_post(grin, fight, ada, ben):
    assert "icon1" not in composer(ben, fight)
    ada.client.post(f"{fight.get_absolute_url()}draft/", composer(ada, fight) | {"icon0": grin.pk, "tab": "a"})
    stale = {"text": "Elsewhere.", "tab": "b", "base": 0}
    assert ada.client.post(f"{fight.get_absolute_url()}draft/", stale).status_code == 409
    write(ada, fight), write(ada, fight)
    assert worn(ben, fight) == [picture_url(grin.picture_id), None]
    export = ben.client.get(f"{fight.get_absolute_url()}export/story.html").getvalue().decode()
    assert export.count(b64encode(grin.picture.webp).decode()) == 1
    assert export.count(f'pictured face-{grin.picture_id}"') == 1


def test_an_icon_adds_no_query_to_a_move(grin, fight, ada):
    form = composer(ada, fight) | {"text": "She steps in.", "icon0": grin.pk, "tab": "one"}
    form |= {"after": fight.last_change, "version": fight.version, "desk": fight.version}
    form["base"] = ada.client.post(f"{fight.get_absolute_url()}draft/", form).json()["revision"]
    assert len(statements(from_the_page(ada), fight.get_absolute_url(), form | {"do": "move"})) == 11
    assert Post.objects.get().icon == grin.picture


def test_each_of_a_players_fighters_keeps_their_own_choice(ada, ben):
    fight = cast.begun(ada, ada, ben, ruleset="d100", sides=(0, 0, 1))
    for seat in fight.cast[:2]:
        send(ada, seat.character, figure())
    first, second = Icon.objects.all()
    form = composer(ada, fight) | {"text": "Ha.", "do": "say", "seat": 0, "icon0": first.pk, "icon1": second.pk}
    left = inputs(soup(ada.client.post(fight.get_absolute_url(), form, headers=HTMX)).select_one("#composer"))
    assert (left["icon0"], left["icon1"]) == ([""], [str(second.pk)])
    assert Post.objects.get().icon == first.picture


def test_a_sealed_move_keeps_its_icon_secret_until_it_is_revealed(ada, ben):
    fight = cast.begun(ada, ben, ruleset="secret-moves")
    send(ada, fight.cast[0].character, figure())
    icon = Icon.objects.get()
    write(ada, fight, do="move", icon0=icon.pk)
    assert str(icon.picture_id) not in ben.client.get(fight.get_absolute_url()).text
    write(ben, fight, do="move")
    assert worn(ben, fight) == [picture_url(icon.picture_id), None]


def test_its_writer_can_change_a_posts_icon(grin, fight, ada, ben):
    write(ada, fight)
    address = f"{fight.get_absolute_url()}posts/1/edit/"
    assert ben.client.post(address, {"text": "Ha.", "icon": grin.pk}).status_code == 404
    for chosen, expected in ((grin.pk, picture_url(grin.picture_id)), ("", None)):
        ada.client.post(address, form_at(ada, address, icon=chosen))
        assert worn(ben, fight) == [expected]


def test_joining_brings_icons_to_the_others_fights(grin, isolde, ada, ben):
    other = cast.begun(ada, ben, ruleset="pool")
    join(kept=other.cast[0].character, other=isolde)
    write(ada, other, icon0=grin.pk)
    assert worn(ben, other) == [picture_url(grin.picture_id)]


def test_a_post_keeps_a_removed_icon_but_not_the_picture_that_it_was_cut_from(grin, isolde, fight, ada, monkeypatch):
    monkeypatch.setattr("fights.community.privacy.tidying.UPLOADS_KEPT", timedelta(0))
    write(ada, fight, icon0=grin.pk)
    tidy()
    assert Portrait.objects.count() == 2
    ada.client.post(f"/fighters/{isolde.pk}/faces/{grin.picture_id}/", {"remove": 1})
    tidy()
    assert (list(Portrait.objects.all()), "icon0" in composer(ada, fight)) == ([grin.picture], False)


def test_a_download_has_every_picture_and_deletion_leaves_none(grin, isolde, fight, ada, ben):
    send(ada, isolde, figure(), art="new")
    write_biography(ada, isolde, "Born inland.")
    write(ada, fight, icon0=grin.pk)
    assert worn(ben, fight) != [None]
    data, stored = data_of(ada), {f"portraits/{each.pk}.webp" for each in Portrait.objects.all()}
    assert len(stored & downloaded(ada).keys()) == 3
    assert data["icons"] == [{"persona": isolde.persona_id, "picture": data["posts"][0]["icon"], "label": "grin"}]
    assert data["personas"][0]["biography"] == "Born inland."
    delete(ada)
    assert (Portrait.objects.count(), worn(ben, fight)[0], fight.seats.first().icons) == (0, None, [])
    assert not Persona.objects.filter(biography="Born inland.")


@pytest.mark.parametrize("subject", ["icon", "portrait", "art"])
def test_a_host_hides_a_picture_everywhere_and_can_show_it_again(subject, grin, isolde, fight, ada, ben, host):
    send(ada, isolde, figure(), art="new")
    write_biography(ada, isolde, "A turnip.")
    portrait = Portrait.objects.create(webp=b"as an older release stored it")
    isolde.persona.sheets.update(portrait=portrait), isolde.seats.update(portrait=portrait)
    write(ada, fight, icon0=grin.pk), write(ada, fight)
    fight, art = listed(fight), Persona.objects.get(owner=ada).art_id
    picture, page = {
        "icon": lambda: (grin.picture_id, report_post(ben, fight, 1, subject="icon")),
        "portrait": lambda: (portrait.pk, report(ben.client, f"/fights/{fight.pk}/report/", subject="seat-0")),
        "art": lambda: (art, report(Client(), f"/fighters/{isolde.pk}/report/", subject="biography")),
    }[subject]()

    def showing():
        paths = [fight.get_absolute_url(), f"{fight.watch_path}export/fight.html", "/", "/fighters/"]
        paths += [f"/fighters/{isolde.pk}/{each}/" for each in ("record", "faces")]
        places = {path for path in paths if str(picture) in ada.client.get(path).getvalue().decode()}
        return places | {name for name in downloaded(ada) if str(picture) in name}

    before = showing()
    assert len(before) >= 3
    assert picture_url(picture) in host.client.get(page).text
    decide(host, page), decide(host, page)
    assert showing() == set()
    assert [each.get(picture_url(picture)).status_code for each in (ada.client, host.client)] == [404, 200]
    assert ("turnip" in visit(isolde).text) == (subject != "art")
    hidden = HiddenWords.objects.get(picture=picture)
    if subject != "art":  # pages that are open are sent the posts again
        assert str(hidden.stand_in_id) in str(cast.news(cast.fresh(fight), fight.last_change)["posts"])
    assert picture_url(picture) in host.client.get(f"/admin/moderation/hiddenwords/{hidden.pk}/change/").text
    for each in HiddenWords.objects.all():
        decide(host, f"/admin/moderation/hiddenwords/{each.pk}/change/", "restore")
    assert showing() == before
    assert texts(visit(isolde), "#biography p") == ["A turnip."]

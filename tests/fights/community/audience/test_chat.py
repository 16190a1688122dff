from django.test import Client

from fights.community.audience import chat
from fights.community.moderation import hiding, words
from fights.community.moderation.models import HiddenWords, Report
from tests import cast
from tests.fights.community.audience.doings import lines, say

HTMX = {"HX-Request": "true"}


def look_after(player, fight, choice):
    return player.client.post(f"{fight.get_absolute_url()}chat/controls/", {"do": choice})


def frame(client, fight, since):
    address = f"{fight.watch_path}news.json?version={cast.fresh(fight).version}&audience={since}"
    return next(iter(client.get(address).json()["frames"]), None)


def test_a_stranger_gives_a_name_and_is_read_beside_the_story_and_never_in_it(shown, ada):
    stranger = Client()
    assert 'value="Kept"' in say(stranger, shown, "Kept").text
    say(stranger, shown, "<b>Bravo</b> *indeed*", player_name="Ada")
    ada.client.post(f"{shown.get_absolute_url()}chat/", {"text": "Thanks!", "key": "k"})
    page = cast.soup(ada.client.get(shown.get_absolute_url()))
    said = [(line.b.text, bool(line.select(".tag")), line.div.text) for line in page.select("#chat-panel .chat-line")]
    assert said == [("Ada", False, "<b>Bravo</b> indeed"), ("Ada", True, "Thanks!")]
    assert "Bravo" not in page.select_one("#posts").text


def test_a_line_sent_twice_is_said_once_and_one_too_long_is_refused(shown, sam):
    for _ in range(2):
        say(sam.client, shown, "Bravo.", key="same")
    refused = sam.client.post(f"{shown.watch_path}chat/", {"text": "a" * 501, "key": "k"}, headers=HTMX)
    assert (refused.status_code, refused.text) == (409, "That is 501 characters, and the limit is 500.")
    assert lines(sam.client, shown) == ["Bravo."]


def test_players_close_open_and_clear_it(shown, sam, ben):
    say(sam.client, shown, "One.")
    look_after(ben, shown, "close")
    assert "have closed the chat" in cast.soup(say(sam.client, shown, "Two.")).select_one(".error").text
    assert (lines(sam.client, shown), frame(sam.client, shown, 1)["is_closed"]) == (["One."], True)
    look_after(ben, shown, "open")
    say(sam.client, shown, "Three.")
    assert len(frame(sam.client, shown, 1)["lines"]) == 1
    assert frame(sam.client, shown, 4) is None
    look_after(ben, shown, "clear")
    assert (lines(sam.client, shown), sam.chat_lines.count()) == ([], 0)
    assert frame(sam.client, shown, 4)["is_whole"]


def test_a_line_is_removed_by_its_writer_or_a_player_and_by_nobody_else(shown, sam, ada, outsider):
    for text in ("One.", "Two.", "Three."):
        say(sam.client, shown, text)
    for number, client in enumerate((sam.client, ada.client, outsider.client), 1):
        client.post(f"{shown.watch_path}chat/{number}/")
    assert lines(Client(), shown) == ["Three."]
    assert {Client().get(f"{shown.watch_path}chat/{n}/").status_code for n in (1, 10**30)} == {404}


def test_earlier_lines_are_paged(shown, sam, monkeypatch):
    monkeypatch.setattr(chat, "RECENT", 2)
    for text in "abc":
        say(sam.client, shown, text)
    earlier = cast.soup(sam.client.get(shown.watch_path)).select_one("#earlier-chat a")["href"]
    assert lines(sam.client, shown) == ["b", "c"]
    assert [each.text for each in cast.soup(sam.client.get(shown.watch_path + earlier)).select(".prose")] == ["a"]


def test_a_reported_line_is_hidden_by_the_host_and_outlasts_its_removal(shown, sam, host):
    say(sam.client, shown, "Before.")
    say(sam.client, shown, "You turnip.")
    Client().post(f"{shown.watch_path}chat/2/report/", {"reason": "harassment"})
    case = f"/admin/moderation/report/{Report.objects.get(writer=sam).pk}/change/"
    assert all(text in host.client.get(case).text for text in ("You turnip.", "Before."))
    assert "You turnip." in host.client.get("/admin/moderation/report/").text

    host.client.post(case, {"do": "hide"})
    hidden = HiddenWords.objects.get()
    assert lines(Client(), shown) == ["Before.", hidden.placeholder]
    assert hidden.placeholder in frame(Client(), shown, 2)["lines"][1]
    hiding.restore_words(hidden)
    sam.client.post(f"{shown.watch_path}chat/2/")
    assert lines(Client(), shown) == ["Before."]
    assert "You turnip." in host.client.get(case).text


def test_a_hidden_name_leaves_open_pages(shown, sam):
    say(sam.client, shown, "Bravo.")
    hiding.hide_words(words.in_name(sam))
    [line] = frame(Client(), shown, 1)["lines"]
    assert "[hidden" in line

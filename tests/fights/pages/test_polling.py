from fights.community.moderation import hiding, words
from fights.core import challenges
from fights.core.reading import first_unread
from fights.models import Fight
from tests.cast import ATTACK, fresh, post, soup


def poll(client, address, fight, **more):
    place = {"after": fight.last_change, "version": fight.version, "remark": fight.talk_version}
    return client.get(f"{address}news.json", place | more)


def test_a_page_is_sent_just_what_it_lacks(fight, ben):
    address = fight.get_absolute_url()
    assert poll(ben.client, address, fresh(fight)).json() == {"player": ben.pk, "frames": []}
    before = fresh(fight)
    post(fight, 0, ATTACK, "A lunge.")
    reply = poll(ben.client, address, before)
    [frame] = reply.json()["frames"]
    assert [each["text"] for each in frame["posts"]] == ["A lunge."]
    assert "no-store" in reply.headers["Cache-Control"]

    assert first_unread(fresh(fight), ben) == 1
    poll(ben.client, address, fresh(fight), read=1)
    assert first_unread(fresh(fight), ben) is None


def test_table_talk_goes_only_to_the_table(fight, ada, ben, client):
    fight = challenges.set_watch_link(fight_id=fight.pk, shared=True)
    ada.client.post(f"{fight.get_absolute_url()}talk/", {"text": "Psst.", "key": "one"})
    assert "Psst." in poll(ben.client, fight.get_absolute_url(), fight).text
    for reader in (client, ben.client):
        assert "Psst." not in poll(reader, fight.watch_path, fight).text


def test_table_talk_that_is_hidden_leaves_a_page_that_has_it(fight, ada, ben):
    address = fight.get_absolute_url()
    ada.client.post(f"{address}talk/", {"text": "Turnip.", "key": "one"})

    def talk_for(page):
        frames = poll(ben.client, address, fresh(fight), remark=page.select_one("#remarks")["data-version"])
        return [frame["html"] for frame in frames.json()["frames"] if frame["type"] == "talk"]

    page = soup(ben.client.get(address))
    assert talk_for(page) == []
    hiding.hide_words(words.in_remark(fight.remarks.get()))
    [talk] = talk_for(page)
    assert ("[hidden" in talk, "Turnip" in talk) == (True, False)
    assert talk_for(soup(ben.client.get(address))) == []


def test_a_revoked_link_and_the_adults_only_notice_are_refusals(fight, client):
    fight = challenges.set_watch_link(fight_id=fight.pk, shared=True)
    assert poll(client, fight.watch_path, fight, after="9" * 40, version="x").status_code == 200
    Fight.objects.update(is_mature=True)
    assert poll(client, fight.watch_path, fight).status_code in (403, 404)
    Fight.objects.update(is_mature=False)
    challenges.set_watch_link(fight_id=fight.pk, shared=False)
    assert poll(client, fight.watch_path, fight).status_code == 404

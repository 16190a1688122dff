import json

from fights.community.privacy import archive
from rulesets import commands
from tests import cast
from tests.fights.community.privacy.conftest import data_of, downloaded


def test_it_has_what_the_player_wrote_and_a_record_that_verifies(veteran, tmp_path):
    cast.post(veteran.fight, 0, {"action": "concede"}, 'Ça "suffit" 🗡')
    files = downloaded(veteran)
    data = json.loads(files["data.json"])
    assert (data["format"], data["account"]["name"]) == (1, "Vera Quillfeather")
    assert [post["text"] for post in data["posts"]] == ["She lunges.", 'Ça "suffit" 🗡']
    assert [edit["text"] for edit in data["earlier_versions"]] == ["First wording."]
    assert data["tellings"] == [{"fight": veteran.fight.pk, "number": 2, "text": "She tells it."}]
    assert files[f"portraits/{data['fighters'][0]['portrait']}.webp"] == b"a face"
    assert f"fights/{veteran.refereed.pk}.json" in files
    (tmp_path / "record.json").write_bytes(files[f"fights/{veteran.fight.pk}.json"])
    assert commands.run("verify", [str(tmp_path / "record.json")]) == 0


def test_it_has_no_secret_and_nothing_that_is_only_someone_elses(veteran, ben):
    everything = b"".join(downloaded(veteran).values()).decode()
    secrets = [veteran.resume_secret, veteran.password, veteran.destinations.get().unsubscribe_secret, "hush"]
    secrets += [veteran.fight.seed, veteran.fight.invite_secret, veteran.refereed.referee_secret, veteran.invited.seed]
    others = ["Secret blocker", f"A draft by player {ben.pk}.", "Ben's first wording.", "And you.", ben.username]
    assert [text for text in secrets + others if text in everything] == []


def test_no_row_is_lost_between_batches(fight, ada, monkeypatch):
    monkeypatch.setattr(archive, "BATCH", 2)
    for number in range(5):
        cast.post(fight, 0, text=str(number))
    assert [post["text"] for post in data_of(ada)["posts"]] == list("01234")


def test_a_newcomer_gets_one_too(ada):
    assert (list(downloaded(ada)), data_of(ada)["fighters"]) == (["data.json"], [])

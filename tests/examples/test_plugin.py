"""The example plug-in, installed as a package, in every part of the site; and the site once it is gone."""

import re
from fractions import Fraction
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from fights.core import challenges
from fights.core.rulings import consent
from fights.pages.exports import FORMATS
from fights.practice.sparring import waking
from fights.practice.sparring.starting import start_sparring
from rulesets import engine, lab, odds
from rulesets.errors import Illegal
from rulesets.registry import RULESETS
from rulesets.sparring import LEVELS
from rulesets.sparring.fights import spar
from runtime import workers
from tests import cast
from tests.examples.variants import variant
from tests.fights.api.caller import Caller
from tests.server import ROOT

CHARGE = {"action": "charge", "aim": "helm"}
CONCEDE = {"action": "concede"}


@pytest.fixture
def tilt(joust, ada, ben):
    return cast.begun(ada, ben, ruleset="joust", first=0)


def agree_to(fight, ruling):
    proposer, other = (seat.player for seat in fight.cast)
    consent.propose(fight_id=fight.pk, player=proposer, ruling=ruling, seen=cast.fresh(fight).moves)
    consent.answer(fight_id=fight.pk, player=other, proposal_id=fight.proposals.last().pk, agrees=True)
    return cast.fresh(fight)


def test_it_has_a_rules_page_a_builder_and_a_challenge(joust, ada):
    assert "The helm needs 9" in ada.client.get("/rules/joust/").text
    assert all("Dame Aldith" in ada.client.get(f"/{page}/joust/").text for page in ("challenge", "spar", "lab"))
    builder = cast.soup(ada.client.get(reverse("characters"))).select_one(".tiles a[href*=joust]")["href"]
    form = cast.soup(ada.client.get(f"{builder}?from=1")).select_one("main form")
    ada.client.post(builder, cast.inputs(form))
    assert ada.characters.get().sheet == {"lance": 1, "riding": 3}


def test_it_has_a_composer_and_a_status(tilt, ada):
    page = cast.soup(ada.client.get(tilt.get_absolute_url()))
    assert "Balance" in page.select_one("#bar").text
    ada.client.post(tilt.get_absolute_url(), cast.inputs(page.select_one("#composer")) | {"do": "move"})
    assert tilt.posts.get().move == {"action": "charge", "aim": "shield"}


def test_it_has_odds(tilt):
    [case] = odds.forecast(tilt.rules, tilt.state, [0, 1], 0, CHARGE).cases
    assert case.dealt == {0: Fraction(26, 36), 4: Fraction(10, 36)}


def test_it_has_sparring_partners_and_the_lab(joust):
    sheets = [fighter.sheet for fighter in joust.guide.ready_made]
    assert all(spar(joust, engine.set_up(joust, {}, sheets), [level] * 2, seed=0).result for level in LEVELS)
    tally = lab.play(lab.Experiment(joust, {}, sheets), lab.Pairing(0, 1), range(4))
    assert (tally.fights, tally.stalls) == (4, 0)


def exports(fight, player):
    for extension in FORMATS:
        file = player.client.get(f"{fight.get_absolute_url()}export/fight.{extension}").getvalue()
        if extension == "epub":
            book = ZipFile(BytesIO(file))
            file = b"".join(book.read(name) for name in book.namelist() if name.endswith(".xhtml"))
        yield extension, file.decode()


def test_it_has_exports_and_a_recap(tilt, ada, verify):
    fight = cast.play_at_random(tilt)
    written = dict(exports(fight, ada))
    assert "wins by unhorsing" in written.pop("epub")  # a book has no status blocks
    assert all("Balance" in words for words in written.values())
    assert "Balance" in ada.client.get(f"{fight.get_absolute_url()}recap/").text
    assert verify(fight) == 0


def test_it_takes_every_kind_of_ruling_with_no_hook_of_its_own(tilt, verify):
    assert agree_to(tilt, {"ruling": "meter", "seat": 1, "meter": "wind", "value": 0}).state["fighters"][1]["wind"] == 0
    assert agree_to(tilt, {"ruling": "note", "seat": 0, "text": "Muddy"}).standing.fighters[0].tags
    assert agree_to(tilt, {"ruling": "skip", "seat": 0}).standing.waiting == [1]
    assert agree_to(tilt, {"ruling": "take_back"}).standing.waiting == [0]
    assert agree_to(tilt, {"ruling": "award", "side": 1}).standing.result.winners == [1]
    assert verify(tilt) == 0


@pytest.mark.parametrize(("old", "new"), [("fighters", "riders"), ('Meter("wind"', 'Meter("breath"')])
def test_a_meter_that_the_default_hook_cannot_find_is_refused(installed, discover, tmp_path, ada, ben, old, new):
    discover(variant(installed, tmp_path / "variant", old, new))
    fight = cast.begun(ada, ben, ruleset="joust")
    meter = fight.standing.fighters[0].meters[1].key
    with pytest.raises(Illegal, match="no ruling can change it"):
        agree_to(fight, {"ruling": "meter", "seat": 0, "meter": meter, "value": 1})


def test_once_it_is_gone_its_fights_are_read_only(tilt, ada, ben, outsider, client):
    waiting, finished = cast.challenge(ada, "joust"), cast.begun(ada, ben, ruleset="joust")
    cast.post(finished, 0, CONCEDE)
    cast.post(tilt, 0, CHARGE, "Hooves.")
    consent.propose(fight_id=tilt.pk, player=ada, ruling={"ruling": "draw"}, seen=1)
    composer = cast.inputs(cast.soup(ben.client.get(tilt.get_absolute_url())).select_one("#composer"))
    del RULESETS["joust"]

    for fight in (waiting, tilt, finished):
        page = cast.soup(ada.client.get(fight.get_absolute_url()))
        assert (bool(page.select("#read-only")), page.select("#composer, #invite, #again")) == (True, [])
        assert client.get(challenges.set_watch_link(fight_id=fight.pk, shared=True).watch_path).status_code == 200
        assert ada.client.get(f"{fight.get_absolute_url()}export/").status_code == 200
    assert all("Hooves" in words for _, words in exports(tilt, ada))
    assert ada.client.get(f"{finished.get_absolute_url()}recap/").status_code == 200
    assert "The bridge" in ben.client.get("/").text
    assert "Sir Bors" in ben.client.get(reverse("characters")).text
    assert outsider.client.get(waiting.invite_path).status_code == 404

    # A page that was open before it went still has its buttons.
    presses = [("", composer | {"do": do, "text": "Late."}) for do in ("move", "say", "concede")]
    presses += [("vote/", {"do": "agree", "proposal": tilt.proposals.last().pk}), ("ruling/", {})]
    presses += [("roll/", {"notation": "d6", "key": "k", "seat": 1})]
    for address, sent in presses:
        assert "read-only" in ben.client.post(tilt.get_absolute_url() + address, sent, follow=True).text
    assert "read-only" in ben.client.post(f"{finished.get_absolute_url()}rematch/", follow=True).text
    assert cast.fresh(tilt).last_number == 2


def test_once_it_is_gone_the_api_only_reads_its_fights(tilt, ben):
    cast.post(tilt, 0, CHARGE, "Hooves.")
    del RULESETS["joust"]
    bot, path = Caller(ben), f"/fights/{tilt.pk}"
    shown = bot.get(path)
    assert (shown["read_only"], shown["prompt"], shown["waiting"]) == (True, None, [1])
    assert bot.get(f"{path}/posts")["posts"][0]["text"] == "Hooves."
    assert bot.client.get(f"/api/v1{path}/record").status_code == 200
    [character] = bot.get("/characters")["characters"]
    assert "not available" in bot.post("/fights", 422, character=character["id"], title="T")
    refusals = [
        *(bot.move(tilt.pk, move, 422, text="Late.") for move in (CHARGE, CONCEDE, None)),
        *(bot.post(f"{path}/{address}", 422) for address in ("prompt", "odds", "rulings/prompt")),
        bot.post(f"{path}/rulings", 422, ruling={"ruling": "draw"}, seen=1),
    ]
    assert all("read-only" in refusal for refusal in refusals)


def test_its_sparring_partner_waits_while_it_is_gone(joust, ada, caplog, monkeypatch):
    monkeypatch.setattr(workers, "run", lambda task, *arguments: task(*arguments))
    fight = start_sparring(player=ada, character=cast.fighter(ada, "joust"), options={"first": 1}, level="fair")
    del RULESETS["joust"]
    waking.sweep()
    assert (fight.posts.count(), caplog.text) == (0, "")
    assert "read-only" in ada.client.get(fight.get_absolute_url()).text
    RULESETS["joust"] = joust
    waking.sweep()
    assert fight.posts.get().text


def test_the_guide_quotes_the_example_as_it_is():
    guide = (ROOT / "docs/programmers/writing-a-ruleset.md").read_text()
    example = "".join((ROOT / "examples/joust" / name).read_text() for name in ("riposte_joust.py", "pyproject.toml"))
    quotations = re.findall(r"```(?:python|toml)\n(.*?)```", guide, re.DOTALL)
    assert quotations
    assert [code for code in quotations if " ".join(code.split()) not in " ".join(example.split())] == []

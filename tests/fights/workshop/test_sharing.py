import pytest

from accounts.models import Player, SiteSettings
from fights.community.moderation.models import Report
from fights.community.seasons.models import Season
from fights.community.tournaments import organising
from fights.core import rematches
from fights.core.changes import Refused
from fights.models import Block
from rulebooks import lookup
from rulebooks.drafts import replace_text, start_draft
from rulebooks.models import Rulebook
from rulebooks.publishing import publish_draft
from tests import cast
from tests.fights.api.caller import Caller
from tests.fights.community.privacy.conftest import data_of, delete
from tests.fights.community.tournaments.cups import Cup
from tests.fights.workshop.author import SIMPLE


def publishing(player, draft, **more):
    """Opens the page, and gives what presses its button."""
    path = f"{draft.get_absolute_url()}publish/"
    form = cast.inputs(cast.soup(player.client.get(path)).main)
    return lambda: player.client.post(path, form | more, follow=True)


def published(player, name="Ours", audience="library"):
    draft = start_draft(owner=player, text=SIMPLE.replace("First to Three", name))
    publishing(player, draft, audience=audience)()
    return Rulebook.objects.get(draft=draft)


def library(client, query=""):
    return [each.text for each in cast.soup(client.get(f"/rulebooks/{query}")).select("#listed-rulebooks strong")]


@pytest.fixture
def host(db):
    return cast.host()


def decide(host, book, decision):
    return host.client.post(f"/staff/rulebooks/{book.pk}/", {"do": decision}, follow=True)


def set_up_site(host, **settings):
    assert host.client.post("/staff/rulesets/", {"publishers": "anyone"} | settings).status_code == 302


def test_the_library_lists_by_fights_played_and_finds_a_name_or_an_author(ada, ben, client):
    published(ada, "Quiet"), published(ada, "Secret", "link")
    cast.begun(ada, ben, ruleset=published(ben, "Worn").key)
    assert library(client) == ["Worn", "Quiet"]
    assert library(client, "?order=name") == ["Quiet", "Worn"]
    assert library(client, "?q=ada") == library(client, "?q=QUI") == ["Quiet"]
    Block.objects.create(blocker=ada, blocked=ben)
    assert library(ada.client) == ["Quiet"]
    Player.objects.filter(pk=ada.pk).update(is_active=False)
    assert library(client) == ["Worn"]


def test_a_new_version_shows_what_changed_and_only_what_was_seen_is_published(ada, client):
    book = published(ada)
    replace_text(book.draft, book.draft.text.replace(">= 3", ">= 4"))
    press = publishing(ada, book.draft)
    replace_text(book.draft, book.draft.text.replace(">= 4", ">= 5"))
    assert "has changed since" in press().text
    assert "what changed" in publishing(ada, book.draft)().text
    page = cast.soup(client.get(f"{book.get_absolute_url()}changes/"))
    [was], [now] = page.select("del"), page.select("ins")
    assert (was.text, now.text) == ("3", "5")
    assert "You win when" in now.parent.text
    assert book.versions.count() == 2


@pytest.mark.parametrize(("sheet", "warns"), [("might = { most = 9 }", False), ("brawn = { most = 5 }", True)])
def test_the_author_is_warned_if_a_version_would_make_a_fighter_illegal(ada, ben, sheet, warns):
    book = publish_draft(start_draft(owner=ada, text=f"{SIMPLE}[sheet]\nmight = {{ most = 5 }}"))
    replace_text(book.draft, f"{SIMPLE}[sheet]\n{sheet}")
    path = f"{book.draft.get_absolute_url()}publish/"
    assert "no longer be legal" not in ada.client.get(path).text
    cast.fighter(ben, book.key)
    assert ("no longer be legal" in ada.client.get(path).text) == warns


def test_a_host_features_one_makes_it_the_default_and_trims_the_menus(ada, host, client):
    book, private = published(ada), published(ada, "Secret", "link")
    assert "no longer here" in decide(host, private, "feature").text
    assert "Only a host" in decide(cast.moderator(), book, "feature").text
    decide(host, book, "feature")
    set_up_site(host, default_rules=book.key, rules_off_menus=["ego", "judged"])
    tabs = [each.text for each in cast.soup(client.get("/challenge/")).select(".tabs a")]
    assert (tabs[0], "Ego Duel" in tabs, "Judged" in client.get("/rulebooks/").text) == ("Ours", False, False)
    assert client.get("/challenge/ego/").status_code == 200
    assert "ego" in [each["key"] for each in Caller().get("/rulesets")]
    assert ada.client.post("/spar-now/", follow=True).status_code == 200
    publishing(ada, book.draft, audience="link", only_audience=1)()
    assert lookup.usual().key == "d20"


@pytest.mark.parametrize(("publishers", "why"), [("accounts", "need an account"), ("hosts", "only a host")])
def test_a_host_limits_who_may_publish(ada, host, publishers, why):
    draft = start_draft(owner=ada, text=SIMPLE)
    press = publishing(ada, draft)
    SiteSettings.objects.create(publishers=publishers)
    assert why in press().text
    assert why in Caller(ada).post("/rulebooks", 422, text=SIMPLE)
    assert not Rulebook.objects.exists()
    assert published(host)


def test_a_reported_rulebook_is_hidden_on_every_route_and_its_fights_play_on(ada, ben, host, client):
    book = published(ada, "Rude words")
    fight, waiting = cast.begun(ada, ben, ruleset=book.key), cast.challenge(ben, book.key)
    report = cast.soup(client.get(book.get_absolute_url())).find("a", string="Report this rulebook")["href"]
    client.post(report, {"reason": "harassment"})
    assert "Rude words" in host.client.get("/staff/reports/").text
    assert "hits &gt;= 3" in host.client.get(host.notices.get().path, follow=True).text
    decide(cast.moderator(), book, "hide")

    assert (Report.objects.get().outcome, cast.fresh(waiting).phase) == ("hidden", "called_off")
    keyed = ["rules/{}/", "rules/{}/rulebook.toml", "rules/{}/changes/", "workshop/copy/{}/", "api/v1/rulesets/{}"]
    for route in (*keyed, "challenge/{}/"):
        for key in (book.key, fight.rulebook_version_id):
            assert ben.client.get(f"/{route.format(key)}").status_code == 404, route
    for path in ("/", "/rulebooks/", "/fighters/", fight.get_absolute_url()):
        assert "Rude words" not in ben.client.get(path).text, path
    assert cast.play_at_random(fight).has_ended
    with pytest.raises(Refused, match="hidden"):
        rematches.rematch(fight_id=fight.pk, player=ada)

    decide(host, book, "restore")
    assert "Rude words" in client.get(book.get_absolute_url()).text


def test_a_finished_tournament_is_not_reopened_under_a_hidden_rulebook(host):
    book = published(host)
    cup = Cup(2, ruleset=book.key).start()
    cup.win(1, 2)
    assert cup.champion == 1
    decide(host, book, "hide")
    with pytest.raises(Refused, match="can no longer be changed"):
        cup.correct(organising.replay, 1, 2)
    assert (cup.champion, cup.fights) == (1, {})


def test_no_tournament_or_season_starts_under_a_hidden_rulebook_and_none_shows_its_name(host):
    book = published(host, "Rude words")
    waiting = Cup(2, ruleset=book.key)
    terms = {"name": "Spring", "ruleset": book.key, "starts_on": "2100-01-01", "ends_on": "2100-02-01"}
    host.client.post("/staff/seasons/new/", terms)
    decide(host, book, "hide")

    assert (waiting.row.phase, waiting.fights) == ("called_off", {})
    assert "hidden its rules" in waiting.players[0].notices.get().text
    host.client.post("/staff/seasons/new/", terms | {"starts_on": "2101-01-01", "ends_on": "2101-02-01"})
    assert Season.objects.get().ruleset_name == waiting.row.ruleset_name == "Hidden rules"
    assert "Rude words" not in host.client.get("/staff/seasons/new/").text
    assert "These rules are hidden" in host.client.get(waiting.row.rules_path).text

    decide(host, book, "restore")
    assert Season.objects.get().ruleset_name == waiting.row.ruleset_name == "Rude words"


def test_drafts_are_in_the_download_and_only_what_is_in_use_outlives_its_author(ada, ben, host):
    used, featured, removed = (published(ada, name) for name in ("Used", "Featured", "Removed"))
    cast.begun(ben, host, ruleset=used.key)
    decide(host, featured, "feature")
    assert "is deleted" in ada.client.post(f"{removed.draft.get_absolute_url()}remove/", follow=True).text
    ada.client.post(f"{used.draft.get_absolute_url()}try/")
    assert [each["text"] for each in data_of(ada)["rulebook_drafts"]] == [used.draft.text, featured.draft.text]
    delete(ada)
    assert (set(Rulebook.objects.all()), library(ben.client)) == ({used, featured}, ["Featured"])

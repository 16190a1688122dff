from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests import create_guest
from fights.community.lobby import blocks
from fights.community.moderation import bans
from fights.practice.sparring.starting import partner
from tests import cast
from tests.cast import soup


def names(reader, query=""):
    return [each.text.strip() for each in soup(reader.client.get(f"/members/{query}")).select("#members .name")]


def test_it_leaves_out_the_nameless_the_program_the_banned_and_the_blocked(ada, ben, outsider, host):
    create_guest(name=""), partner(), bans.ban(player=cast.guest("Spammer"))
    blocks.block(blocker=outsider, blocked=ada)
    assert (names(ada), names(ben)) == (["Ada", "Ben", "Hana"], ["Ada", "Ben", "Hana", "Olga"])
    assert names(ada, "?q=B%C3%89") == ["Ben"]


def test_a_member_stays_out_of_it_and_comes_back(ada, ben):
    challenge = f"/challenge/?opponent={ada.pk}"
    assert soup(ben.client.get(challenge)).select_one("[name=opponent_name]")["value"] == "Ada"
    for _ in range(2):
        ada.client.post("/members/", {"list": "leave"})
    assert (names(ben), names(ben, "?q=ada")) == (["Ben"], [])
    assert "Ada" not in ben.client.get(challenge).text
    ada.client.post("/members/", {"list": "join"})
    assert names(ben) == ["Ada", "Ben"]


def test_it_links_only_to_pages_that_open_and_its_queries_do_not_grow(fight, ada, outsider):
    def links():
        with CaptureQueriesContext(connection) as captured:
            page = soup(ada.client.get("/members/"))
        return {each.text: each["href"] for each in page.select(".name a")}, len(captured)

    found, queries = links()
    assert {name: ada.client.get(path).status_code for name, path in found.items()} == {"Ada": 200, "Ben": 200}
    for number in range(60):
        create_guest(name=f"Guest {number:02}")
    assert links() == (found, queries)
    assert names(ada, "?page=2")[-1] == "Olga"

import pytest

from accounts.models import Player, SiteSettings
from fights.community.lobby.blocks import block
from fights.community.mirrors.models import Mirror
from fights.core import challenges
from fights.models import Fight
from fights.practice.sparring.starting import start_sparring
from tests import cast
from tests.fights.community.mirrors.conftest import page_of, press, propose


def desk_link(fight, player):
    return cast.soup(player.client.get(fight.get_absolute_url())).select_one("#mirror").text.strip()


def test_nothing_is_sent_until_every_player_agrees(fight, ada, ben, sent):
    cast.post(fight, 0, text="Private so far.")
    assert desk_link(fight, ben) == "Mirror to Discord"
    propose(fight, ada)
    assert sent() == []
    assert ben.notices.first().path == page_of(fight)
    assert desk_link(fight, ada) == "Discord mirror proposed"
    assert desk_link(fight, ben) == "May this be mirrored to Discord?"
    press(fight, ben, "Agree")
    assert "Private so far." in sent()[1]
    assert desk_link(fight, ben) == "Being mirrored to Discord"


def test_the_referee_is_asked_too(ada, ben, outsider, sent):
    fight = challenges.create_challenge(character=cast.fighter(ada), title="T", referee_name="Olga")
    challenges.join(fight_id=fight.pk, character=cast.fighter(ben))
    challenges.join_as_referee(fight_id=fight.pk, player=outsider)
    propose(fight, ada)
    press(fight, ben, "Agree")
    assert sent() == []
    press(fight, outsider, "Agree")
    assert sent()


def test_the_sparring_partner_is_not_asked(ada, sent):
    propose(start_sparring(player=ada, character=cast.fighter(ada), options={}), ada)
    assert "The white room" in sent()[0]


@pytest.mark.parametrize("who", ["ada", "ben"])
def test_anyone_can_stop_it_and_what_was_waiting_is_not_sent(mirrored, sent, request, who):
    cast.post(mirrored, 0, text="Not yet sent.")
    press(mirrored, request.getfixturevalue(who), "Stop the mirror")
    assert (sent(), Mirror.objects.count()) == ([], 0)


def test_a_yes_to_one_channel_is_not_a_yes_to_another(fight, ada, ben, sent):
    propose(fight, ada)
    shown = Mirror.objects.get().pk
    assert "has a mirror already" in propose(fight, ben).text
    press(fight, ada, "Withdraw")
    propose(fight, ada, channel="#elsewhere")
    assert "has been withdrawn" in ben.client.post(page_of(fight), {"do": f"agree {shown}"}, follow=True).text
    assert sent() == []
    press(fight, ben, "Decline")
    assert not Mirror.objects.exists()


def test_earlier_posts_can_be_left_out(fight, ada, ben, sent):
    cast.post(fight, 0, text="Before.")
    assert "the posts from #2 on" in propose(fight, ada, from_the_start="").text
    cast.post(fight, 0, text="After.")
    press(fight, ben, "Agree")
    assert [message.splitlines()[-1] for message in sent()[1:]] == ["After."]


def test_the_webhook_is_never_shown_and_the_channels_name_stays_text(fight, ada, ben, service):
    for page in (propose(fight, ada, channel="<b>x</b>"), ben.client.get(page_of(fight))):
        assert "hush" not in page.text
        assert "<b>x</b>" in cast.soup(page).main.text


@pytest.mark.parametrize(
    "form",
    [
        {"address": "https://discord.com.example.org/api/webhooks/1/a"},
        {"address": "http://127.0.0.1/api/webhooks/1/a"},
        {"address": ""},
        {"channel": " "},
        {"channel": "x" * 81},
    ],
)
def test_a_bad_form_says_why(fight, ada, form):
    assert 'aria-invalid="true"' in propose(fight, ada, **form).text
    assert not Mirror.objects.exists()


def test_a_challenge_cannot_be_mirrored_before_everyone_is_there(ada):
    assert "once it has begun" in propose(cast.challenge(ada), ada).text
    assert not Mirror.objects.exists()


def test_it_ends_when_a_player_is_banned_since_they_could_not_stop_it(mirrored, ada, ben, sent):
    cast.post(mirrored, 0, text="Later.")
    Player.objects.filter(pk=ben.pk).update(is_active=False)
    assert sent() == []
    assert "has left the site" in propose(mirrored, ada).text
    assert not Mirror.objects.exists()


def test_a_mature_fight_opens_with_its_warnings_and_ends_if_the_host_turns_those_off(fight, ada, ben, sent):
    Fight.objects.update(is_mature=True, content_note="Blood")
    assert "age-restricted" in propose(fight, ada).text
    press(fight, ben, "Agree")
    assert sent()[0].startswith("- **Mature**: for adults only\n- **Content note**: Blood\n\n# The bridge")
    SiteSettings.objects.create(pk=1, allows_mature=False)
    cast.post(fight, 0, text="Later.")
    assert (sent(), Mirror.objects.count()) == ([], 0)


def test_a_blocked_player_cannot_use_it_to_send_notices(fight, ada, ben):
    block(blocker=ben, blocked=ada)
    before = ben.notices.count()
    propose(fight, ada)
    assert (ben.notices.count(), Mirror.objects.count()) == (before, 0)


def test_its_page_shows_no_new_name_across_a_block(fight, ada, ben):
    propose(fight, ada)
    block(blocker=ben, blocked=ada)
    for reader, other in ((ada, ben), (ben, ada)):
        other.rename(f"Turnip {other.pk}")
        page = reader.client.get(page_of(fight)).text
        assert ("Yet to answer" in page, other.name in page) == (True, False)


def test_a_proposal_that_is_withdrawn_asks_no_more(fight, ada, ben):
    propose(fight, ada)
    press(fight, ada, "Withdraw")
    assert not ben.notices.unread().filter(text__startswith="You are asked").exists()


def test_across_a_block_the_desk_leads_to_a_mirror_only_to_stop_it(mirrored, ada, ben):
    block(blocker=ben, blocked=ada)
    assert desk_link(mirrored, ada) == "Being mirrored to Discord"
    press(mirrored, ada, "Stop the mirror")
    for player in (ada, ben):
        assert not cast.soup(player.client.get(mirrored.get_absolute_url())).select("#mirror")

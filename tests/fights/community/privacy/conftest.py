import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission

from characters.models import Portrait
from fights.api.models import Token
from fights.community.audience import chat, follows, reactions
from fights.community.lobby.mature import set_opt_in
from fights.community.mirrors import consent
from fights.community.moderation.models import Ban, HiddenWords
from fights.community.moderation.staff import log
from fights.community.notices.models import Channel, Destination
from fights.community.profiles.faces import add_icon
from fights.community.profiles.models import Award
from fights.community.seasons.models import Season
from fights.core import challenges, editing
from fights.core.following import follow_changes
from fights.core.judges import join_as_judge
from fights.core.talk import say
from fights.models import Block, Draft, Post
from fights.practice.lab.studies import start_study
from rulebooks.publishing import publish
from rulesets.rulebook import starter_text
from tests import cast
from tests.cast import file_report
from tests.fights.community.tournaments.cups import Cup

WEBHOOK = "https://discord.com/api/v10/webhooks/1/hush-hush"


@pytest.fixture
def veteran(db, ben, outsider):
    """A guest with a row for every column that can point at a player. A new table needs a line here."""
    player = cast.guest("Vera Quillfeather")
    character = cast.fighter(player)
    character.portrait = Portrait.objects.create(webp=b"a face")
    character.save()
    add_icon(character.persona, Portrait.objects.create(webp=b"a grin", owner=player), "Grinning")
    fight = challenges.create_challenge(character=character, title="The bridge", options={"first": 0})
    player.fight = fight = challenges.join(fight_id=fight.pk, character=cast.fighter(ben, index=1))
    follow_changes()
    cast.post(fight, 0, cast.ATTACK, "First wording.")
    editing.rewrite(fight_id=fight.pk, player=player, number=1, part="text", text="She lunges.")
    cast.post(fight, 1, cast.RESIST, "Ben's first wording.")
    editing.rewrite(fight_id=fight.pk, player=ben, number=2, part="text", text="He ducks.")
    Post.objects.filter(number=2).update(teller=fight.cast[0], telling="She tells it.")
    for speaker, words in ((player, "Good luck."), (ben, "And you.")):
        say(fight_id=fight.pk, player=speaker, key="k", text=words)
        Draft.objects.create(fight=fight, player=speaker, text=f"A draft by player {speaker.pk}.")
    consent.propose(fight_id=fight.pk, player=player, address=WEBHOOK, channel="#arena", from_the_start=True)

    player.refereed = challenges.create_challenge(character=cast.fighter(ben), title="R", referee_name=player.name)
    challenges.join(fight_id=player.refereed.pk, character=cast.fighter(outsider))
    challenges.join_as_referee(fight_id=player.refereed.pk, player=player)
    player.invited = challenges.create_challenge(character=cast.fighter(ben), title="By name", challenged=player)
    terms = {"ruleset": "d20", "title": "Kept", "scene": "", "options": {}, "sides": (0, 1), "pace": 0}
    challenges.arrange(referee=outsider, invited={0: player}, **terms)

    cast.post(cast.begun(player, ben, ruleset="secret-moves"), 0, {"action": "guard"}, "Sealed words.")
    join_as_judge(fight_id=cast.begun(ben, outsider, ruleset="judged").pk, player=player)

    Season.objects.create(name="Winter", starts_on="2020-01-01", ends_on="2020-03-01").competitors.create(player=player)
    Cup([player, cast.guest("A rival")], organiser=player).start().row.panellists.create(player=player)
    watched = challenges.set_watch_link(fight_id=cast.begun(ben, outsider).pk, shared=True)
    reactions.react(watched.pk, {reactions.Choice(player.pk, cast.post(watched, 0, text="Hi.").number, "fire"): True})
    chat.say(fight_id=watched.pk, player=player, key="k", text="Bravo.")
    follows.follow_fight(fight=watched, player=player)
    follows.follow_character(character=watched.cast[0].character, player=player)

    start_study(owner=player, fighters=[character] * 2, options={}, level="easy", fights_each=2, first_only=False)
    cast.fighter(ben, publish(author=player, text=starter_text("first-to-three")).key)
    EmailAddress.objects.create(user=player, email="vera@example.org")
    SocialAccount.objects.create(user=player, provider="discord", uid="1")
    Token.objects.create(owner=player, name="A bot", digest="hush-digest")
    Destination.objects.create(player=player, channel=Channel.DISCORD, address=WEBHOOK)
    set_opt_in(player=player, wanted=True)
    Block.objects.create(blocker=player, blocked=cast.guest("A pest"))
    Block.objects.create(blocker=cast.guest("Secret blocker"), blocked=player)
    for number, reporter in ((2, player), (1, ben)):
        file_report(post=fight.posts.get(number=number), reporter=reporter, reason="spam", text="")
    HiddenWords.objects.create(kind="title", text="hush", placeholder="[hidden 1000]", writer=player, fight=fight)
    Award.objects.create(fight=fight, seat=fight.cast[0], writer=player, kind="scar", text="A nick")
    fight.renamings.create(writer=player, text="The ford")
    player.archived.create(fight=fight)
    Ban.objects.create(player=player)
    LogEntry.objects.log_actions(player.pk, [ben], CHANGE, "Banned.")
    log(player, "Banned.", player=ben), log(ben, "Banned.", player=player)
    player.invitations.create(secret="hush-invitation", most_uses=1, expires_at=player.date_joined)
    player.groups.add(Group.objects.create(name="Helpers"))
    player.user_permissions.add(Permission.objects.first())
    return player


def downloaded(player):
    """The files in the player's download, by name."""
    response = player.client.get("/account/data/download/")
    assert response["Content-Type"] == "application/zip"
    with ZipFile(BytesIO(response.getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def data_of(player):
    return json.loads(downloaded(player)["data.json"])


def delete(player, **form):
    return player.client.post("/account/delete/", form or {"word": "delete"}, follow=True)

"""Every column that points at a player: what a download shows of its rows, and what deletion does to them.

A test fails for any such column that is missing here. Only the columns that are named are ever handed out.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.db.models import Model, QuerySet

from accounts.models import Invitation, Player
from characters.models import Character, Persona, Portrait
from fights.community.audience.models import CharacterFollow, ChatLine, FightFollow, Reaction
from fights.community.lobby.models import MatureOptIn
from fights.community.mirrors.models import Consent, Mirror
from fights.community.moderation.models import Ban, Decision, HiddenWords, Report
from fights.community.notices.models import Destination, Notice
from fights.community.profiles.models import Archived, Award, Renaming
from fights.community.seasons.models import Competitor
from fights.community.tournaments.models import Entry, Panellist, Tournament
from fights.models import Block, Draft, Fight, Judge, Post, Remark, SealedPost, Seat, Study
from rulebooks.models import Draft as RulebookDraft
from rulebooks.models import Rulebook


class Fate(Enum):
    DELETED = "deleted"
    UNSIGNED = "kept, without its player"


@dataclass(frozen=True)
class PlayerColumn:
    model: type[Model]
    link: str
    fate: Fate
    section: str = ""  # of the download: none, for a row that is about the player but is someone else's secret
    columns: str = ""  # `name=path` takes one from a related row
    follows_a_guest: bool = True  # into an account: not what anyone with their resume link could have planted

    def rows_of(self, player: Player) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.link: player}).order_by("pk")


LIKENESS = "name description colour portrait"
AWARD = "fight seat=seat__number kind text points outcome is_public created_at"

# An app in a higher layer adds its own, as it gets ready.
PLAYER_COLUMNS = [
    PlayerColumn(
        EmailAddress, "user", Fate.DELETED, "email_addresses", "email verified primary", follows_a_guest=False
    ),
    PlayerColumn(
        SocialAccount, "user", Fate.DELETED, "sign_ins", "provider uid profile=extra_data date_joined last_login"
    ),
    PlayerColumn(Player.groups.through, "player", Fate.DELETED, "groups", "name=group__name"),
    PlayerColumn(Player.user_permissions.through, "player", Fate.DELETED, "permissions", "name=permission__codename"),
    PlayerColumn(
        Character,
        "owner",
        Fate.DELETED,
        "fighters",
        f"id persona {LIKENESS} ruleset sheet built_for retired updated_at",
    ),
    PlayerColumn(Persona, "owner", Fate.DELETED, "personas", "id biography art updated_at"),
    PlayerColumn(Portrait, "owner", Fate.DELETED, "pictures", "id source crop is_hidden created_at"),
    PlayerColumn(Award, "writer", Fate.UNSIGNED, "awards_written", AWARD),
    PlayerColumn(Renaming, "writer", Fate.UNSIGNED, "titles_proposed", "fight text outcome created_at"),
    PlayerColumn(Archived, "player", Fate.DELETED, "archived_fights", "fight"),
    PlayerColumn(
        Seat,
        "player",
        Fate.UNSIGNED,
        "seats",
        f"fight number side character {LIKENESS} read_up_to agrees_to_listing is_ranked",
    ),
    PlayerColumn(Seat, "invited", Fate.UNSIGNED, "places_kept", "fight number"),
    PlayerColumn(Fight, "referee", Fate.UNSIGNED, "fights_refereed", "fight=id title"),
    PlayerColumn(Judge, "player", Fate.UNSIGNED, "fights_judged", "fight number is_dropped"),
    PlayerColumn(Fight, "challenged", Fate.UNSIGNED, "challenges_received", "fight=id is_declined created_at"),
    PlayerColumn(Post, "author", Fate.UNSIGNED, "posts", "fight number text icon move created_at edited_at is_hidden"),
    PlayerColumn(Remark, "author", Fate.UNSIGNED, "table_talk", "fight number text created_at"),
    PlayerColumn(SealedPost, "author", Fate.DELETED, "sealed_posts", "fight text icon move sealed_at"),
    PlayerColumn(Reaction, "player", Fate.DELETED, "reactions", "fight number feeling"),
    PlayerColumn(ChatLine, "author", Fate.DELETED, "chat_lines", "fight text created_at is_removed"),
    PlayerColumn(FightFollow, "player", Fate.DELETED, "followed_fights", "fight created_at"),
    PlayerColumn(CharacterFollow, "player", Fate.DELETED, "followed_fighters", "character created_at"),
    PlayerColumn(Draft, "player", Fate.DELETED, "drafts", "fight text"),
    PlayerColumn(
        Study,
        "owner",
        Fate.DELETED,
        "studies",
        "ruleset options names sheets level fights_each stage counts created_at",
    ),
    PlayerColumn(
        Tournament, "organiser", Fate.UNSIGNED, "tournaments_held", "id title scene content_note ruleset options format"
    ),
    PlayerColumn(
        Entry, "player", Fate.UNSIGNED, "tournament_entries", f"tournament character {LIKENESS} sheet seed left"
    ),
    PlayerColumn(Panellist, "player", Fate.DELETED, "tournaments_judged", "tournament"),
    PlayerColumn(
        Competitor, "player", Fate.UNSIGNED, "seasons", "name=season__name rating won drawn lost streak best_streak"
    ),
    PlayerColumn(Rulebook, "author", Fate.UNSIGNED, "rulebooks", "id name is_listed fights_played created_at"),
    PlayerColumn(RulebookDraft, "owner", Fate.DELETED, "rulebook_drafts", "rulebook name text updated_at"),
    PlayerColumn(Notice, "player", Fate.DELETED, "notices", "fight kind text created_at read_at"),
    PlayerColumn(
        Destination, "player", Fate.DELETED, "notice_destinations", "channel is_on discord_id", follows_a_guest=False
    ),
    PlayerColumn(Mirror, "proposer", Fate.DELETED, "mirrors", "fight channel first_number stage created_at"),
    PlayerColumn(Consent, "player", Fate.DELETED, "mirror_consents", "fight=mirror__fight created_at"),
    PlayerColumn(MatureOptIn, "player", Fate.DELETED, "mature_opt_in", "created_at", follows_a_guest=False),
    PlayerColumn(Block, "blocker", Fate.DELETED, "blocks", "name created_at"),
    PlayerColumn(Block, "blocked", Fate.DELETED),
    PlayerColumn(
        Report, "reporter", Fate.UNSIGNED, "reports", "fight subject number=post__number reason text created_at"
    ),
    PlayerColumn(Report, "writer", Fate.UNSIGNED),
    PlayerColumn(HiddenWords, "writer", Fate.DELETED, "hidden_words", "fight kind placeholder created_at"),
    PlayerColumn(Ban, "player", Fate.DELETED, "bans", "created_at", follows_a_guest=False),
    PlayerColumn(Decision, "maker", Fate.UNSIGNED, "decisions_as_host", "decision=text made_at"),
    PlayerColumn(Decision, "player", Fate.UNSIGNED),
    PlayerColumn(LogEntry, "user", Fate.DELETED),  # the admin's own log, which stays empty
    PlayerColumn(Invitation, "maker", Fate.DELETED, "invitations", "note uses most_uses created_at expires_at"),
]

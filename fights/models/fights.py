import secrets
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import Player
from fights.columns import EventsField, LinesField, StandingField, StateField
from fights.models import wording
from fights.models.choices import UNFINISHED, ClockStage, GameMaster, Pace, Pause, Phase
from fights.models.judges import Judge
from fights.models.rules import WithRules
from fights.models.seats import Seat
from fights.prose import LATEST_MARKS
from rulebooks.models import Version
from rulesets import dice
from rulesets.ruleset import Json

if TYPE_CHECKING:
    from fights.models.posts import Post

LONGEST_TITLE = 120
LONGEST_NOTE = 200
IN_THE_LOBBY = models.Q(in_lobby=True, phase=Phase.OPEN)


def new_seed() -> str:
    """Migrations name it here, and in `fights.models`."""
    return secrets.token_hex(32)


class Fight(WithRules, models.Model):
    """A challenge, and the fight that it becomes. It also carries the head of its log: the state and counters."""

    title = models.CharField(max_length=LONGEST_TITLE)
    scene = models.TextField(blank=True)
    scene_marks = models.PositiveSmallIntegerField(default=LATEST_MARKS)
    stakes = models.CharField(max_length=LONGEST_NOTE, blank=True)
    ruleset = models.CharField(max_length=40)
    rulebook_version = models.ForeignKey(Version, models.PROTECT, null=True, blank=True, related_name="fights")
    ruleset_name = models.CharField(max_length=80)
    options = models.JSONField()
    house_rules = LinesField(default=list)
    cautions = models.JSONField(default=list)
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.OPEN)
    referee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="refereed_fights"
    )
    referee_name = models.CharField(max_length=80, blank=True, help_text="Whom the challenge names, until they join.")
    game_master = models.CharField(max_length=16, choices=GameMaster, default="", blank=True)
    follows = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="rematch")
    is_sequel = models.BooleanField(default=False, help_text="Whether it continues the story of the one it follows.")
    hours_later = models.PositiveIntegerField(null=True, blank=True, help_text="If a sequel carries wounds over.")
    round_name = models.CharField(max_length=40, default="", blank=True, help_text="If it is a tournament's match.")
    shows_odds = models.BooleanField(default=True)
    is_sparring = models.BooleanField(default=False, help_text="Against the program, and so left out of records.")
    sparring_level = models.CharField(max_length=16, blank=True)
    narrator_tone = models.CharField(max_length=16, blank=True, default="", help_text="Blank for set phrases.")
    narrator_length = models.CharField(max_length=16, blank=True, default="")
    content_note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    is_mature = models.BooleanField(default=False)
    is_listed = models.BooleanField(default=False, help_text="Whether all its players have agreed to make it public.")
    in_lobby = models.BooleanField(default=False, help_text="Whether anyone may accept it, while it is open.")
    challenged = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="challenges_received"
    )
    knows_challenged = models.BooleanField(default=True, help_text="Whether its maker has their name, or just an id.")
    has_block = models.BooleanField(default=False, help_text="Between two of its people. It saves each move a query.")
    is_declined = models.BooleanField(default=False, help_text="Called off by the player whom it challenged.")

    invite_secret = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    watch_secret = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    referee_secret = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    judge_secret = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    seed = models.CharField(max_length=64, default=new_seed, editable=False)

    opening_events = EventsField(default=list)
    opening_rolls = models.JSONField(default=list)
    opening_standing = StandingField(null=True)
    opening_state = StateField(null=True)
    opening_revision = models.PositiveIntegerField(default=0)

    state = StateField(null=True)
    standing = StandingField(null=True)
    revision = models.PositiveIntegerField(default=0)
    dice_used = models.PositiveIntegerField(default=0)
    moves = models.PositiveIntegerField(default=0)
    last_number = models.PositiveIntegerField(default=0)
    last_change = models.PositiveIntegerField(default=0)
    last_remark = models.PositiveIntegerField(default=0)
    talk_edits = models.PositiveIntegerField(default=0, help_text="Rises when what was said must be drawn again.")
    audience_version = models.PositiveIntegerField(default=0, help_text="Rises with reactions and the chat.")
    version = models.PositiveIntegerField(default=0, help_text="Rises with any change at all, not just to posts.")
    setup_version = models.PositiveIntegerField(default=0, help_text="The last version that was more than a post.")
    has_proposal = models.BooleanField(default=False, help_text="Whether one waits for its answer.")
    has_renaming = models.BooleanField(default=False, help_text="Whether a new title waits for its answer.")
    sealed_by = models.JSONField(
        default=list, help_text="The seats whose sealed posts are in. While judges are waited for, the judges."
    )

    pace = models.PositiveIntegerField(choices=Pace, default=Pace.NONE)
    deadline = models.DateTimeField(null=True, blank=True, db_index=True)
    extended_to = models.DateTimeField(null=True, blank=True, help_text="More time, given for this turn.")
    clock_stage = models.PositiveSmallIntegerField(choices=ClockStage, default=ClockStage.RUNNING)
    paused_by = models.CharField(max_length=16, choices=Pause, blank=True)

    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = (
            models.Index(fields=("-id",), condition=IN_THE_LOBBY, name="lobby"),
            models.Index(fields=("ruleset", "-id"), condition=IN_THE_LOBBY, name="lobby_by_ruleset"),
            models.Index(fields=("pace", "-id"), condition=IN_THE_LOBBY, name="lobby_by_pace"),
            models.Index(fields=("phase", "-updated_at"), condition=models.Q(is_listed=True), name="public_fights"),
        )

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("fight", args=[self.pk])

    @property
    def invite_path(self) -> str:
        return reverse("invite", args=[self.invite_secret])

    @property
    def watch_path(self) -> str:
        return reverse("watch", args=[self.watch_secret])

    @property
    def watch_socket_path(self) -> str:
        return f"{self.watch_path}{'adult/' if self.is_mature else ''}socket"

    @property
    def referee_path(self) -> str:
        return reverse("referee_invite", args=[self.referee_secret])

    @property
    def judges_path(self) -> str:
        return reverse("judge_invite", args=[self.judge_secret])

    @property
    def awaits_referee(self) -> bool:
        return self.phase == Phase.OPEN and bool(self.referee_secret) and self.referee_id is None

    @property
    def host(self) -> Player | None:
        """Who set the fight up."""
        return self.referee if self.referee_id and not self.referee_secret else self.cast[0].player

    @property
    def current_state(self) -> Json:
        return self.upgraded(self.state, self.revision)

    def state_before(self, number: int) -> Json:
        """The state that the post of that number found."""
        before = self.posts.filter(move__isnull=False, number__lt=number).values_list("state", "revision").last()
        return self.upgraded(*(before or (self.opening_state, self.opening_revision)))

    def upgraded(self, state: Json | None, revision: int | None) -> Json:
        """A stored state, in the shape that today's rules expect."""
        assert state is not None
        assert revision is not None
        return state if revision == self.rules.revision else self.rules.upgrade(state, revision)

    @cached_property
    def cast(self) -> list[Seat]:
        return list(self.seats.all())

    @cached_property
    def panel(self) -> list[Judge]:
        """Its judges' places. It takes no query for a fight that has none."""
        return list(self.judges.select_related("player")) if self.judge_secret else []

    @property
    def open_judges_places(self) -> list[Judge]:
        return [] if self.has_ended else [judge for judge in self.panel if not (judge.player_id or judge.is_dropped)]

    @property
    def seats_owing(self) -> list[int]:
        """Those that the rules wait for, less any whose move is sealed."""
        return self._yet_to_come(self.standing.waiting) if self.phase == Phase.LIVE else []

    @property
    def judges_owing(self) -> list[int]:
        return self._yet_to_come(self.standing.judges) if self.phase == Phase.LIVE else []

    def _yet_to_come(self, numbers: list[int]) -> list[int]:
        return [number for number in numbers if number not in self.sealed_by]

    @cached_property
    def written(self) -> list["Post"]:
        """The posts that were made or altered while this instance was locked."""
        return []

    @property
    def awaited(self) -> set[int]:
        """The ids of the players whom it waits on."""
        places: list[Seat | Judge] = [] if self.has_ended or self.paused_by else [*self.cast, *self.panel]
        return {place.player_id for place in places if place.owes and place.player_id}

    @property
    def people(self) -> list[Player]:
        """Its players, its referee and its judges, each once. A sparring partner is not one."""
        everyone = [*(seat.player for seat in self.cast if not seat.is_program), self.referee]
        return list(dict.fromkeys(filter(None, [*everyone, *(judge.player for judge in self.panel)])))

    @property
    def named_ids(self) -> set[int]:
        """Of the players whom it asks for by name."""
        return set(filter(None, [self.challenged_id, *(seat.invited_id for seat in self.cast)]))

    @property
    def has_banned_person(self) -> bool:
        return not all(person.is_active for person in self.people)

    @property
    def talk_version(self) -> int:
        return self.last_remark + self.talk_edits

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.cast]

    @property
    def teams(self) -> list[list[Seat]]:
        """The seats of each side."""
        sides = sorted({seat.side for seat in self.cast})
        return [[seat for seat in self.cast if seat.side == side] for side in sides]

    @property
    def is_free_for_all(self) -> bool:
        return len(self.teams) > 2

    @property
    def billing(self) -> str:
        return wording.billing(self)

    @property
    def headline(self) -> str:
        return wording.headline(self)

    @property
    def offer(self) -> str:
        return wording.offer(self)

    @property
    def summary(self) -> str:
        return wording.summary(self)

    @property
    def yet_to_agree_to_listing(self) -> list[Seat]:
        return [seat for seat in self.cast if not seat.agrees_to_listing]

    @property
    def is_ranked(self) -> bool:
        return all(seat.is_ranked for seat in self.cast)

    @property
    def has_ended(self) -> bool:
        return self.phase not in UNFINISHED

    @property
    def commitment(self) -> str:
        return dice.commitment(bytes.fromhex(self.seed))

    @property
    def revealed_seed(self) -> str | None:
        return self.seed if self.has_ended else None

    @property
    def salt(self) -> str:
        return ",".join(seat.salt for seat in self.cast)

    def fair_dice(self) -> dice.FairDice:
        return dice.FairDice(bytes.fromhex(self.seed), self.salt, self.dice_used)

    @property
    def is_overdue(self) -> bool:
        return self.deadline is not None and self.deadline <= timezone.now()

    def restart_clock(self) -> None:
        """A whole turn from now, or whatever longer time was given."""
        runs = self.pace and self.phase == Phase.LIVE and not self.paused_by
        usual = timezone.now() + timedelta(minutes=self.pace)
        self.deadline = max(usual, self.extended_to or usual) if runs else None
        self.clock_stage = ClockStage.RUNNING

    def extend_clock(self, deadline: datetime) -> None:
        self.deadline = self.extended_to = deadline
        if not self.is_overdue:
            self.clock_stage = ClockStage.RUNNING

    def admits(self, player: object) -> bool:
        """Whether this is one of its players, its referee, or a judge."""
        return self.is_run_by(player) or self.judge_of(player) is not None

    def is_run_by(self, player: object) -> bool:
        """Whether this is one of its players, or its referee. A judge reads, writes and marks, and decides no more."""
        return bool(self.seats_of(player)) or (isinstance(player, Player) and player.pk == self.referee_id)

    @property
    def ruling_referee_id(self) -> int | None:
        """The referee's, if their word is enough."""
        return None if self.game_master == GameMaster.NEEDS_AGREEMENT else self.referee_id

    def is_ruled_by(self, player: object) -> bool:
        return isinstance(player, Player) and player.pk == self.ruling_referee_id

    def judge_of(self, player: object) -> Judge | None:
        return next((each for each in self.panel if isinstance(player, Player) and each.player_id == player.pk), None)

    def seats_of(self, player: object) -> list[Seat]:
        return [seat for seat in self.cast if isinstance(player, Player) and seat.player_id == player.pk]

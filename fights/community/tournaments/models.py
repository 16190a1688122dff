import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.links import new_secret
from characters.models import Character, Likeness
from fights.columns import LinesField
from fights.community.profiles.models import Award
from fights.community.tournaments.bracket import Outcome, Result
from fights.community.tournaments.plans import Format
from fights.models import LONGEST_NOTE, LONGEST_TITLE, UNFINISHED, Fight, Pace, Phase, WithRules, new_seed
from fights.prose import LATEST_MARKS
from rulebooks.models import Version
from rulesets import dice

STAGES = {
    Phase.OPEN: "Open for entries",
    Phase.LIVE: "Under way",
    Phase.OVER: "Finished",
    Phase.CALLED_OFF: "Called off",
}
FORMATS = {
    Format.SINGLE.value: "Single elimination",
    Format.DOUBLE.value: "Double elimination",
    Format.ROUND_ROBIN.value: "Round robin",
}


class Audience(models.TextChoices):
    ANYONE = "anyone", "Anyone can watch and enter"
    INVITED = "invited", "Anyone can watch, and those with my link can enter"
    PRIVATE = "private", "Only those with my link can watch or enter"


class Seeding(models.TextChoices):
    DRAW = "draw", "By a draw"
    RATING = "rating", "By rating in the latest season, then by a draw"
    HAND = "hand", "By the organiser"


class Tournament(WithRules, models.Model):
    """Each of its fights is given a copy of its terms."""

    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments")
    title = models.CharField(max_length=LONGEST_TITLE)
    scene = models.TextField(blank=True)
    scene_marks = models.PositiveSmallIntegerField(default=LATEST_MARKS)
    content_note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    is_mature = models.BooleanField(default=False)
    ruleset = models.CharField(max_length=40)
    rulebook_version = models.ForeignKey(Version, models.PROTECT, null=True, related_name="tournaments")
    ruleset_name = models.CharField(max_length=80)
    options = models.JSONField()
    house_rules = LinesField(default=list)
    panel_size = models.PositiveSmallIntegerField(default=0, help_text="How many judges each fight has.")
    pace = models.PositiveIntegerField(choices=Pace, default=Pace.NONE)

    format = models.CharField(max_length=16, choices=FORMATS)
    seeding = models.CharField(max_length=16, choices=Seeding, default=Seeding.DRAW)
    audience = models.CharField(max_length=16, choices=Audience, default=Audience.ANYONE)
    allows_guests = models.BooleanField(default=True)
    places = models.PositiveSmallIntegerField()

    secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    judge_secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    seed = models.CharField(max_length=64, default=new_seed, editable=False, help_text="For the draw.")

    phase = models.CharField(max_length=16, choices=Phase, default=Phase.OPEN)
    size = models.PositiveSmallIntegerField(default=0, help_text="How many were seeded. Zero until it starts.")
    champion = models.ForeignKey("Entry", models.SET_NULL, null=True, related_name="+")
    award = models.ForeignKey(Award, models.SET_NULL, null=True, related_name="+", help_text="The champion's title.")
    created_at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = (models.Index(fields=("phase", "-id"), name="tournaments_by_phase"),)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def invite_path(self) -> str:
        return reverse("tournament_invite", args=[self.secret])

    @property
    def share_path(self) -> str:
        return self.get_absolute_url() if self.is_public else self.invite_path

    @property
    def judges_path(self) -> str:
        return reverse("tournament_judge_invite", args=[self.judge_secret])

    @property
    def topic(self) -> str:
        """Where its pages hear that it has changed. Only they know it, and it opens nothing."""
        return str(uuid.uuid5(uuid.NAMESPACE_URL, self.secret))

    @property
    def is_public(self) -> bool:
        return self.audience != Audience.PRIVATE

    @property
    def has_ended(self) -> bool:
        return self.phase not in UNFINISHED

    @property
    def stage(self) -> str:
        return STAGES[Phase(self.phase)]

    @property
    def summary(self) -> str:
        """For a link's preview, which must not give the ending away."""
        size = f" for {self.size} fighters" if self.size else ""
        return f"{self.get_format_display()}{size}, under {self.ruleset_name}. {self.stage}."

    @property
    def commitment(self) -> str:
        return dice.commitment(bytes.fromhex(self.seed))


class Leaving(models.TextChoices):
    WITHDREW = "withdrew", "withdrew"  # also for a ban, which is nobody else's business
    ABSENT = "absent", "was absent"
    REMOVED = "removed", "was removed"
    REPLACED = "replaced", "was replaced"


class Entry(Likeness):
    """A frozen copy of a character. One that comes after the start is a reserve, and has no seed until it is used."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="entries")
    sheet = models.JSONField()
    salt = models.CharField(max_length=64)
    is_reserve = models.BooleanField(default=False)
    seed = models.PositiveSmallIntegerField(null=True)
    left = models.CharField(max_length=16, choices=Leaving, blank=True)

    class Meta:
        ordering = ("pk",)

    @property
    def has_left_the_site(self) -> bool:
        return not (self.player and self.player.is_active)

    @property
    def can_fight(self) -> bool:
        """One who is out for absence is let back in if their match is replayed or awarded."""
        return self.left in ("", Leaving.ABSENT) and not self.has_left_the_site


class Panellist(models.Model):
    """Someone who judges the tournament's fights."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="panellists", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="panels")

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint(fields=("tournament", "player"), name="one_panellist_a_player"),)

    def __str__(self) -> str:
        return str(self.player)


class MatchResult(models.Model):
    """It keeps who met, since a seed can pass to a reserve afterwards."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="results", db_index=False)
    position = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    outcome = models.CharField(max_length=16)
    winner = models.PositiveSmallIntegerField(null=True, help_text="A seed.")
    loser = models.PositiveSmallIntegerField(null=True, help_text="A seed.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("tournament", "position"), name="one_result_a_match"),)

    def __str__(self) -> str:
        return f"The result at position {self.position}"

    @property
    def result(self) -> Result:
        return Result(Outcome(self.outcome), self.winner, self.loser)


class Bearing(models.TextChoices):
    """What a fight means to its match."""

    CURRENT = "current", "Under way"
    DECIDED = "decided", "It decided the match"
    DRAWN = "drawn", "A draw"
    SET_ASIDE = "set_aside", "Set aside"


class MatchFight(models.Model):
    """The higher seed has seat 0."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="fights")
    position = models.PositiveSmallIntegerField()
    fight = models.OneToOneField(Fight, models.CASCADE, related_name="match")
    bearing = models.CharField(max_length=16, choices=Bearing, default=Bearing.CURRENT)
    watch_secret = models.CharField(max_length=32, help_text="The spectator link that entering agreed to.")
    take_places_by = models.DateTimeField(null=True)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(
                fields=("tournament", "position"), condition=models.Q(bearing="current"), name="one_fight_a_match"
            ),
        )

    def __str__(self) -> str:
        return f"Fight {self.fight_id}, at position {self.position}"


class Act(models.TextChoices):
    REPLAYED = "replayed"
    AWARDED = "awarded"
    REPLACED = "replaced"
    REMOVED = "removed"
    CALLED_OFF = "called_off"


class Decision(models.Model):
    """Something that the organiser or a host did by hand, which every reader is shown."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="decisions")
    act = models.CharField(max_length=16, choices=Act)
    is_the_hosts = models.BooleanField(default=False)
    position = models.PositiveSmallIntegerField(null=True)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    reserve = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Decision {self.pk}"

    @property
    def maker(self) -> str:
        return "The host" if self.is_the_hosts else "The organiser"

"""The fixed choices that the columns of a fight and its seats hold."""

from django.db import models


class Phase(models.TextChoices):
    OPEN = "open"
    LIVE = "live"
    OVER = "over"
    CALLED_OFF = "called_off"


UNFINISHED = (Phase.OPEN, Phase.LIVE)


class Pace(models.IntegerChoices):
    """How long a turn may take, in minutes."""

    NONE = 0, "No clock"
    QUARTER_HOUR = 15, "15 minutes"
    DAY = 24 * 60, "1 day"
    THREE_DAYS = 3 * 24 * 60, "3 days"
    WEEK = 7 * 24 * 60, "7 days"


class ClockStage(models.IntegerChoices):
    RUNNING = 0
    REMINDED = 1
    OVERDUE = 2


class Pause(models.TextChoices):
    PLAYERS = "players"
    REFEREE = "referee"


class GameMaster(models.TextChoices):
    """A referee who also runs fighters. Those who join are told which kind."""

    RULES_ALONE = "rules_alone", "Apply at once"
    NEEDS_AGREEMENT = "needs_agreement", "Need the players' agreement"


class Ending(models.TextChoices):
    """How a fight ended for one seat."""

    WON = "won"
    LOST = "lost"
    TIMED_OUT = "timed_out"
    DRAWN = "drawn"
    STOPPED = "stopped"
    STOPPED_IT = "stopped_it"

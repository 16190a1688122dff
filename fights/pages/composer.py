"""The composer: what a post owes, and the fields of its move."""

from dataclasses import replace
from urllib.parse import urlencode
from zlib import crc32

from django.utils.functional import cached_property

from accounts.links import new_secret
from accounts.models import Player
from characters.liveforms import UPDATE_BUTTONS
from characters.models import IconCopy
from fights.core import judges, posting, sealing, word_limits
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.core.picks import MOVE_INPUT, filled, first, icons_in, picks_in, prefix_for
from fights.models import Draft, Fight, Phase, SealedPost, Seat
from fights.pages.briefs import brief_for
from fights.pages.decisions import Arrangement, answers_hits, arranged
from fights.pages.move_inputs import AnswersAhead, inputs_of
from fights.pages.move_line import move_line
from rulesets import engine, judging
from rulesets.forms import Form
from rulesets.forms.answers import Answers, JsonAnswers, without_blanks
from rulesets.forms.fields import Field, Note
from rulesets.forms.posted import Posted, PostedAnswers
from rulesets.ruleset import Json
from rulesets.status import Duty

AS_REFEREE = "referee"  # in place of a seat, from a game master
NO_TASK, SEALED = "none", "sealed"
REPLACING = "Sealed. Until the others are in, you can replace it. With an empty box, it keeps its words."
NOT_PICKS = ("offered", "cue", "add", "remove")  # of the inputs that describe a move


class Composer:
    """Shows `posted`, the composer's inputs, against the fight as it is now."""

    def __init__(self, fight: Fight, player: Player, posted: Posted) -> None:
        self.fight, self.player, self.posted = fight, player, posted
        self.seats, self.judge = fight.seats_of(player), fight.judge_of(player)
        self.text = self._input("text")
        self.key = self._input("key") or new_secret()
        self.seen = whole_number(self._input("seen")) or 0
        self.base = whole_number(self._input("base"))
        self.cue = self._input("cue")  # says which words suggested the move
        self.quoted = ""  # what the link to this page added to the text
        self.is_submission = False
        self.error = ""
        self.text_errors: list[str] = []
        self.other_draft: Draft | None = None

    def move(self) -> Json | None:
        """What the button that was pressed asks for. Raises `Refused`, or `Illegal`."""
        if self._input("do") not in ("move", "concede"):
            return None
        if self._input("drawn_for") not in ("", str(self.seat_number)):
            raise Refused("Not posted: the page was still showing your other fighter. Look again, and post.")
        if self._input("do") == "concede":
            return {"action": engine.CONCEDE}
        is_another_task = self._input("task") not in ("", self.task)
        if not self.duty or is_another_task or posting.is_stale(self.fight, self.seat, self.seen):
            raise posting.Stale("move")
        self.is_submission = True
        return dict(without_blanks(self.prompt.clean()))

    @cached_property
    def seat(self) -> Seat | None:
        """The fighter who is speaking: the one chosen, or else the first who owes a move. A referee has none."""
        chosen = [seat for seat in self.seats if str(seat.number) == self._input("seat")]
        owing = [seat for seat in self.seats if seat.owes]
        has_moved_on = "do" not in self.posted and self.seen != self.fight.moves and not self.text
        if self.is_game_master and self._input("seat") == AS_REFEREE and not (has_moved_on and owing):
            return None
        if has_moved_on:
            chosen = [seat for seat in chosen if seat.owes or not owing]  # the turn has passed to another of them
        return next(iter(chosen or owing or self.seats), None)

    @property
    def is_game_master(self) -> bool:
        return bool(self.seats) and self.player.pk == self.fight.referee_id

    @property
    def has_several_voices(self) -> bool:
        return len(self.seats) > 1 or self.is_game_master

    @property
    def seat_number(self) -> int | None:
        return self.seat.number if self.seat else None

    @property
    def number(self) -> int | None:
        """The speaker's, as a seat or as a judge."""
        return self.judge.number if self.judge else self.seat_number

    @property
    def icon_input(self) -> str:
        return f"icon{self.seat_number}"

    @cached_property
    def icon(self) -> IconCopy | None:
        """The one chosen for this post."""
        return self.seat.icon_named(self._input(self.icon_input)) if self.seat else None

    @property
    def others_icons(self) -> Posted:
        """Those chosen for the player's other fighters."""
        return {name: values for name, values in icons_in(self.posted).items() if name != self.icon_input}

    @cached_property
    def all_sealed(self) -> list[SealedPost]:
        return sealing.held_by(self.fight, self.player)

    @property
    def sealed(self) -> SealedPost | None:
        """What a move would replace."""
        return next((each for each in self.all_sealed if each.number == self.number), None)

    @property
    def duty(self) -> Duty | None:
        fight = self.fight
        if fight.phase != Phase.LIVE or fight.paused_by:
            return None
        duty = judges.duty_of(fight, self.judge) if self.judge else fight.standing.duties.get(self.seat_number)
        return replace(duty, brief=REPLACING, button="Replace it") if duty and self.sealed else duty

    @property
    def is_due(self) -> bool:
        return bool(self.duty) and not self.sealed

    @property
    def is_marking(self) -> bool:
        return bool(self.duty and self.judge)

    @property
    def task(self) -> str:
        """A mark of what this post is for, by which to tell that it has become something else."""
        if self.duty and self.sealed:
            return SEALED
        return str(crc32(f"{self.duty.task} {self.duty.brief}".encode())) if self.duty else NO_TASK

    @cached_property
    def has_changed_unasked(self) -> bool:
        """Whether the task changed under someone who was busy with the last. Their button must not become a move."""
        before = self._input("task")
        if not before or self._input("drawn_for") != str(self.seat_number):
            return False
        if not (self.text.strip() or self.duty):
            return False
        was_busy = self.text.strip() or before not in (NO_TASK, SEALED)
        return bool(self._input("changed") or (before != self.task and was_busy))

    @property
    def prefix(self) -> str:
        return prefix_for(self.number)

    @cached_property
    def prompt(self) -> Form:
        """The one reading of the prompt. Only a composer with a duty has one."""
        posted = self.posted
        if self.sealed:  # it stays on offer, in place of the defaults
            posted = {**dict(inputs_of(self.prompt_of(self.sealed).fields, self.prefix)), **posted}
        elif self._input("task") == SEALED:
            posted = self.picks
        prompt = self._read(posted)
        if field := word_limits.counting_field(prompt):
            return self._read({**posted, f"{self.prefix}.{field.path}": [str(word_limits.count_for(field, self.text))]})
        return prompt

    def prompt_of(self, sealed: SealedPost) -> Form:
        return self._ask(sealed.number, JsonAnswers(sealed.move, self.fight.rules.occasional_keys))

    def _read(self, posted: Posted) -> Form:
        assert self.number is not None
        if self.is_submission and self.seen == self.fight.moves:
            return self._ask(self.number, AnswersAhead(posted, self.prefix, self.picks))
        return self._ask(self.number, PostedAnswers(posted, self.prefix, drafting=not self.is_submission))

    def _ask(self, number: int, answers: Answers) -> Form:
        ask = judging.form if self.judge else engine.move_form
        return ask(self.fight.rules, self.fight.current_state, number, answers)

    @property
    def fields(self) -> list[Field]:
        """Those of the prompt that are the writer's to answer."""
        counting = word_limits.counting_field(self.prompt) if self.duty else None
        return [field for field in self.prompt.fields if field is not counting] if self.duty else []

    @property
    def line(self) -> str:
        line = move_line(self.fields) if self.seat else ""
        if line or not (self.seat and self.duty):
            return line
        return "Answer only" if any(map(answers_hits, self.fields)) else self.duty.task.capitalize()

    @property
    def is_being_chosen(self) -> bool:
        """Whether one of the move's own buttons was pressed, or the move was refused."""
        return self.is_submission or any(button in self.posted for button in UPDATE_BUTTONS)

    @cached_property
    def arrangement(self) -> Arrangement:
        return arranged(self.fields if self.seat else [])

    @property
    def notes(self) -> list[Note]:
        """What the prompt says of the whole move, which a writer should see without opening its choices."""
        return [field for field in self.arrangement.choices if isinstance(field, Note)]

    @cached_property
    def picks(self) -> Posted:
        return picks_in(self.posted)

    @cached_property
    def _drawn(self) -> dict[str, list[str]]:
        return dict(inputs_of(self.fields, self.prefix))

    @property
    def offered(self) -> str:
        """The inputs that are drawn with a value that the player did not pick."""
        drawn, picks = self._drawn.items(), self.picks
        theirs = {name for name, values in drawn if name in picks and filled(picks[name]) == values}
        return urlencode({name: values or [""] for name, values in drawn if name not in theirs}, doseq=True)

    @property
    def set_aside(self) -> list[tuple[str, str]]:
        """Picks with no field just now, such as another fighter's. The page carries them until there is one again."""
        picks = {**({} if self.fight.has_ended else self.picks), **self.others_icons}
        return [(name, value) for name, values in picks.items() if name not in self._drawn for value in values]

    @property
    def choices(self) -> Posted:
        """The inputs that would bring this move back."""
        drawn = {name: values or [""] for name, values in self._drawn.items()}
        return {**self.picks, **drawn, "offered": [self.offered], "cue": [self.cue]}

    def with_only_picks(self) -> "Composer":
        others = {name: v for name, v in self.posted.items() if not MOVE_INPUT.match(name) and name not in NOT_PICKS}
        return Composer(self.fight, self.player, {"update": [""], **others, **self.picks})

    def suggesting(self, inputs: Posted) -> "Composer":
        offered = urlencode(inputs, doseq=True)
        return Composer(self.fight, self.player, {**self.posted, **inputs, "offered": [offered]})

    def left_after_posting(self) -> Posted:
        """A move spends only its own fighter's picks, and a post with no move spends none. Any post spends its icon."""
        if self._input("do") in ("move", "concede"):
            picks = {name: values for name, values in self.picks.items() if not name.startswith(f"{self.prefix}.")}
            return {**picks, **self.others_icons}
        if self._input("seat") == AS_REFEREE and any(seat.owes for seat in self.seats):
            return {**self.picks, **self.others_icons}  # the narration is done, and their fighter's turn is next
        return {**self.picks, **self.others_icons, "seat": [self._input("seat")], "seen": [str(self.fight.moves)]}

    @property
    def brief(self) -> str:
        return brief_for(self.fight, self.player, self.seat, self.duty)

    @property
    def can_concede(self) -> bool:
        return bool(
            self.seat and self.fight.phase == Phase.LIVE and not self.fight.standing.fighters[self.seat.number].out
        )

    def _input(self, name: str) -> str:
        return first(self.posted, name)

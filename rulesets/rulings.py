"""What players agree outside the rules. The engine carries these out for every ruleset alike."""

from collections.abc import Iterable
from typing import Any

import msgspec

from rulesets import engine, notes
from rulesets.dice import Dice
from rulesets.errors import Illegal
from rulesets.events import Event
from rulesets.forms import Form, Option
from rulesets.forms.answers import Answers, JsonAnswers, LeastAnswers, without_blanks
from rulesets.forms.fields import Halves, Number
from rulesets.ruleset import AnyRuleset, Json, Ruleset
from rulesets.status import Result, Turns
from rulesets.table import Table
from rulesets.words import counted, figure, listed, who

KINDS = {
    "take_back": ("Take back the last move", "It stays in the thread, and its dice are never used again."),
    "meter": ("Change a meter", "Sets one figure, such as HP."),
    "summon": ("Change a summon's HP", "At 0 it is gone."),
    "end_effect": ("End an effect", "Takes a spell or a condition off a fighter."),
    "note": ("Add or clear a note", "A tag on a fighter's status. It changes no number."),
    "skip": ("Skip a fighter", "They do the least that the rules allow."),
    "drop_judge": ("Go on without a judge", "For one who is absent. It lasts for the rest of the fight."),
    "draw": ("End in a draw", "This is final."),
    "award": ("Award the win", "This is final."),
    "stop": ("Stop with no result", "This is final."),
}
OCCASIONAL_KEYS = ("seat", "meter", "value", "text", "turns", "rounds", "clear", "side", "judge", "summon", "effect")
HIGHEST_METER = 9_999


class RulingContext:
    """A fight as a ruling finds it. `earlier` is its state before the last move that still stands."""

    def __init__(self, ruleset: AnyRuleset, state: Json, sides: list[int], earlier: Json | None) -> None:
        self.ruleset, self.state, self.sides, self.earlier = ruleset, state, sides, earlier
        self.standing = engine.standing(ruleset, state, len(sides))
        self.fighting = [seat for seat, status in enumerate(self.standing.fighters) if not status.out]
        working = engine.load(ruleset, state)
        self.judges, self.summons = ruleset.panel.sitting(working), ruleset.adjustments.summons(working)
        self.effects = {seat: held for seat in self.fighting if (held := ruleset.adjustments.effects(working, seat))}

    def form(self, answers: Answers) -> Form:
        """The fields of a ruling, given the answers so far."""
        if self.standing.result:
            raise Illegal("The fight is over, and an ending is final.")
        barred = {} if self.earlier else {"take_back": "there is no move to take back"}
        barred |= {} if self.standing.waiting else {"skip": "no fighter owes a move"}
        barred |= {} if any(each.meters for each in self.standing.fighters) else {"meter": "there are none"}
        only_with = {"drop_judge": self.judges, "summon": self.summons, "end_effect": self.effects}
        offered = (key for key in KINDS if only_with.get(key, True))
        kinds = [Option(key, *KINDS[key], unavailable=barred.get(key, "")) for key in offered]
        form = Form(answers)
        match form.choice("ruling", "Ruling", kinds):
            case "meter":
                self._ask_meter(form)
            case "summon":
                self._ask_summon(form)
            case "end_effect":
                self._ask_effect(form)
            case "note":
                self._ask_note(form)
            case "skip":
                _ask_seat(form, self.standing.waiting)
            case "award":
                teams = [Option(side, listed(map(who, self._team(side)))) for side in sorted(set(self.sides))]
                form.choice("side", "Winner", teams)
            case "drop_judge":
                form.choice("judge", "Judge", [Option(judge, f"Judge {judge + 1}") for judge in self.judges])
        return form.finish()

    def read(self, ruling: Json) -> Json:
        return self.form(JsonAnswers(ruling, OCCASIONAL_KEYS)).clean()

    def wording(self, ruling: Json) -> str:
        """What a legal ruling would do, as a proposal puts it."""
        match self.read(ruling):
            case {"ruling": "meter", "seat": seat, "meter": key, "value": value}:
                [meter] = (each for each in self.standing.fighters[seat].meters if each.key == key)
                return f"Change {who(seat)}'s {meter.label} from {figure(meter.value)} to {figure(value)}"
            case {"ruling": "summon", "summon": key, "value": value}:
                return f"Change the HP of {self.summons[key].name} from {self.summons[key].hp} to {value}"
            case {"ruling": "end_effect", "seat": seat, "effect": key}:
                return f"End {self.effects[seat][key]} for {who(seat)}"
            case {"ruling": "note", "seat": seat, "text": text, "clear": True}:
                return f"Clear {who(seat)}'s note “{text}”"
            case {"ruling": "note", "seat": seat, "text": text} as note:
                return f"Note that {who(seat)} is “{text}”, {_duration(note)}"
            case {"ruling": "skip", "seat": seat}:
                return f"Skip {who(seat)}"
            case {"ruling": "drop_judge", "judge": judge}:
                return f"Go on without judge {judge + 1}"
            case {"ruling": "award", "side": side}:
                return f"Award the win to {listed(map(who, self._team(side)))}"
        return KINDS[ruling["ruling"]][0]

    def rule(self, ruling: Json, dice: Dice) -> tuple[Json, list[Event]]:
        """Like `engine.advance`: the state after, and what to tell. A skip or a dropped judge may roll."""
        clean = self.read(ruling)
        events = [Event("ruling", f"{self.wording(ruling)}.")]
        match clean["ruling"]:
            case "take_back":
                assert self.earlier
                return self.earlier, events
            case "meter" | "summon" | "end_effect" | "drop_judge":
                working, table = engine.load(self.ruleset, self.state), Table(dice)
                self._adjust(working, clean, table)
                return engine.store(self.ruleset, working, self.state), events + table.events
            case "note":
                return self._noted(clean), events
            case "skip":
                least = engine.move_form(
                    self.ruleset, self.state, clean["seat"], LeastAnswers(self.ruleset.idle_action)
                )
                state, more = engine.advance(
                    self.ruleset, self.state, clean["seat"], without_blanks(least.clean()), dice
                )
                return state, events + more
        return {**self.state, "result": msgspec.to_builtins(self._ending(clean))}, events

    def _adjust(self, working: Any, clean: Json, table: Table) -> None:
        match clean["ruling"]:
            case "meter":
                self.ruleset.set_meter(working, clean["seat"], clean["meter"], clean["value"])
            case "summon":
                self.ruleset.adjustments.set_summons_hp(working, clean["summon"], clean["value"], table)
            case "end_effect":
                self.ruleset.adjustments.end_effect(working, clean["seat"], clean["effect"], table)
            case "drop_judge":
                self.ruleset.panel.drop(working, clean["judge"], table)

    def _ask_summon(self, form: Form) -> None:
        options = [Option(key, each.name, figure=f"{each.hp} HP") for key, each in self.summons.items()]
        if summon := self.summons.get(form.choice("summon", "Summon", options)):
            form.number("value", "New HP", 0, summon.max_hp, initial=summon.hp)

    def _ask_effect(self, form: Form) -> None:
        if held := self.effects.get(_ask_seat(form, self.effects)):
            form.choice("effect", "Effect", [Option(key, label) for key, label in held.items()])

    def _ask_meter(self, form: Form) -> None:
        if (seat := _ask_seat(form, self.fighting)) is None:
            return
        meters = {meter.key: meter for meter in self.standing.fighters[seat].meters}
        options = [
            Option(key, meter.label, figure=figure(meter.value), unavailable=self._why_fixed(seat, key))
            for key, meter in meters.items()
        ]
        if key := form.choice("meter", "Meter", options):
            # The first meter is the one that a fighter lives by. To end a fight there is `award`.
            low, meter = int(key == next(iter(meters))), meters[key]
            high = HIGHEST_METER if meter.maximum is None else int(meter.maximum)
            low, high = self.ruleset.meter_range(engine.load(self.ruleset, self.state), seat, key) or (low, high)
            kind = Number if meter.value % 1 == 0 else Halves
            form.ask(kind("value", "New value", required=True, low=low, high=high, initial=max(low, meter.value)))

    def _why_fixed(self, seat: int, key: str) -> str:
        """Without a `set_meter` of its own, a ruleset must keep the meter where the default looks for it."""
        match self.state.get("fighters"):
            case list(fighters) if isinstance(fighters[seat], dict) and key in fighters[seat]:
                return ""
        return "no ruling can change it in these rules" if type(self.ruleset).set_meter is Ruleset.set_meter else ""

    def _ask_note(self, form: Form) -> None:
        if (seat := _ask_seat(form, self.fighting)) is None:
            return
        texts = [note.text for note in notes.of(self.state) if note.seat == seat]
        if form.toggle("clear", "Clear one", unavailable="" if texts else "this fighter has no notes"):
            form.choice("text", "Note", [Option(text, text) for text in texts])
            return
        form.text("text", "Note", required=True, longest=40, placeholder="Such as: on fire")
        if len(texts) >= notes.MOST_NOTES:
            form.refuse(f"A fighter can have {notes.MOST_NOTES} notes at most.", "text")
        # Rounds can run out before the fighter acts, so they are offered only where turns cannot be counted.
        blank = "Leave it blank to keep it until it is cleared."
        if self._turns_of(seat) and not form.was_given("rounds"):
            form.number("turns", "Turns", 1, 99, default=None, help=f"Their own, starting with their next. {blank}")
        elif self._rounds_played() is not None:
            form.number("rounds", "Rounds", 1, 99, default=None, help=blank)
            form.explain_unasked({"turns": "A note lasts for turns or for rounds, and here it is rounds."})

    def _noted(self, clean: Json) -> Json:
        kept = [note for note in notes.of(self.state) if (note.seat, note.text) != (clean["seat"], clean["text"])]
        if not clean["clear"]:
            until = clean.get("rounds") and clean["rounds"] + self._rounds_played()
            turns = self._turns_of(clean["seat"])
            last_turn = turns and clean.get("turns") and clean["turns"] + turns.begun
            kept.append(notes.Note(clean["seat"], clean["text"], until, last_turn))
        return notes.written_into(self.state, kept)

    def _rounds_played(self) -> int | None:
        return self.ruleset.rounds_played(engine.load(self.ruleset, self.state))

    def _turns_of(self, seat: int) -> Turns | None:
        return self.ruleset.turns_of(engine.load(self.ruleset, self.state), seat)

    def _ending(self, clean: Json) -> Result:
        if clean["ruling"] == "award":
            return Result(self._team(clean["side"]), "by a ruling")
        return Result([], "A draw, by a ruling" if clean["ruling"] == "draw" else "Stopped, with no winner")

    def _team(self, side: int) -> list[int]:
        return [seat for seat, own in enumerate(self.sides) if own == side]


def _ask_seat(form: Form, seats: Iterable[int]) -> Any:
    return form.choice("seat", "Fighter", [Option(seat, who(seat)) for seat in seats])


def _duration(note: Json) -> str:
    if turns := note.get("turns"):
        return "until the end of their next turn" if turns == 1 else f"for their next {turns} turns"
    return f"for {counted(note['rounds'], 'round')}" if note.get("rounds") else "until it is cleared"


def track_earlier(stack: list[Json], entry: Json, state_before: Json) -> None:
    """Keeps `stack` as the states before each move that still stands, given the next entry of a fight."""
    if entry.get("ruling") == "take_back":
        stack.pop()
    elif is_a_turn(entry):
        stack.append(state_before)


def is_a_turn(entry: Json) -> bool:
    """Whether a take-back could undo this entry: a fighter's move, or one made for them."""
    return "ruling" not in entry or bool(entry["ruling"] == "skip")

"""The quick start's questions, and the rulebook that their answers make."""

from dataclasses import dataclass
from typing import Any

from django import forms

from accounts.fields import ChipsField, NameField
from accounts.forms import NewcomerForm
from fights.core.changes import Refused
from fights.workshop.editor.leaves import number_or_text
from fights.workshop.editor.operations import key_for
from fights.workshop.editor.spots import Data
from rulesets.formulas import tree
from rulesets.formulas.handful import MOST_DICE, MOST_SIDES
from rulesets.formulas.parsing import parse_formula
from rulesets.plugins import MOST_SEATS
from rulesets.rulebook.loading.names import RESERVED
from rulesets.rulebook.wording import label_for

USUAL_SIDES = 20
STATS = ("attack_stat", "defence_stat", "damage_stat", "health_stat")


@dataclass(frozen=True)
class Dice:
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"


def _one_of(label: str, **choices: str) -> forms.ChoiceField:
    pairs = list(choices.items())
    return ChipsField(label=label, choices=pairs, initial=pairs[0][0])


def _short(label: str, **how: Any) -> forms.CharField:
    widget = forms.TextInput({"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"})
    return forms.CharField(label=label, widget=widget, **how)


def _count(label: str, most: int, **how: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=most, required=False, **how)


def _stat(label: str) -> NameField:
    return NameField(label=label, longest=24, required=False)


class QuickStartForm(NewcomerForm):
    """The page hides the questions that earlier answers rule out."""

    name = NameField(label="What is your system called?", error_messages={"required": "Give it a name."})
    who = _one_of(
        "Who rolls?",
        opposed="Attacker against defender",
        alone="Only the attacker",
        both="Both at once, and the winner strikes",
    )
    dice = _short("Which dice?", initial=Dice(1, USUAL_SIDES), help_text="Such as 2d6, or d100")
    best = _one_of("Which is better?", high="A high roll", low="A low roll")
    needed = _count("What does a hit need?", MOST_DICE * MOST_SIDES, help_text="This or better. Blank for even odds.")
    ties = _one_of("What does a tie do?", miss="It misses", hit="It hits", again="Roll again")
    goal = _one_of("How do you win?", hp="Bring their HP to 0", score="Be first to a number of hits")
    hp = _count("How much HP?", 9_999, initial=20)
    hits = _count("How many hits?", 100, initial=3)
    harm = _one_of("What does a hit take away?", amount="An amount", margin="What the roll won by", roll="The roll")
    amount = _short("How much?", initial="d6", required=False, help_text="A number, or dice.")
    criticals = _one_of(
        "Are there criticals?",
        none="No",
        double="The best roll counts double",
        fumbles="That, and the worst roll backfires",
    )
    attack_stat = _stat("A stat that helps you hit")
    defence_stat = _stat("One that helps you defend")
    damage_stat = _stat("One that adds to damage")
    health_stat = _stat("One that adds to HP")
    points = _count("Points to share among them", 999, initial=5)

    def clean_dice(self) -> Dice:
        term = _parsed(self.cleaned_data["dice"])
        if isinstance(term, tree.DiceTerm) and not (term.fate or term.explode or term.keep or term.comparison):
            number, sides = (each.value if isinstance(each, tree.Constant) else 0 for each in (term.count, term.sides))
            if 1 <= number <= MOST_DICE and 2 <= sides <= MOST_SIDES:
                return Dice(int(number), int(sides))
        raise forms.ValidationError("Type plain dice, such as 2d6. You can add to them in the editor afterwards.")

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        is_for_hp, dice = given.get("goal") == "hp", given.get("dice")
        total = "hp" if is_for_hp else "hits"
        if not given.get(total) and total not in self.errors:
            self.add_error(total, "Type a number.")
        if is_for_hp and given.get("harm") == "amount" and not _is_an_amount(given.get("amount", "")):
            self.add_error("amount", "Type a number or dice, such as 3 or d6 + 1.")
        needed = given.get("needed") if given.get("who") == "alone" else None
        if dice and needed and not dice.number <= needed <= dice.number * dice.sides:
            self.add_error("needed", f"{dice} rolls from {dice.number} to {dice.number * dice.sides}.")
        for name in filter(given.get, STATS):
            try:
                key_for(given[name])
            except Refused as refusal:
                self.add_error(name, str(refusal))


def _parsed(text: str) -> tree.Node | None:
    try:
        return parse_formula(text)
    except tree.FormulaError:
        return None


def _is_an_amount(text: str) -> bool:
    node = _parsed(text)
    return node is not None and tree.is_in_figures(node)


class QuickRules:
    def __init__(self, answers: dict[str, Any]) -> None:
        self.answers, self.who, self.dice = answers, answers["who"], answers["dice"]
        self.is_high, self.is_for_hp = answers["best"] == "high", answers["goal"] == "hp"
        unasked = [*STATS[2:] * (not self.is_for_hp), *STATS[1:2] * (self.who != "opposed")]
        self.stats = {use: self._key(answers[use]) for use in STATS if answers[use] and use not in unasked}
        self.attack, self.defence = (
            f"{name}_roll" if name in self.stats.values() else name for name in ("attack", "defence")
        )
        highest = self.dice.number * self.dice.sides
        self.best, self.worst = (highest, self.dice.number) if self.is_high else (self.dice.number, highest)
        middle = (highest + self.dice.number) // 2
        self.needed = answers["needed"] or middle + self.is_high
        self.against = {"opposed": f"target.{self.defence}", "both": f"target.{self.attack}"}.get(self.who)

    def _key(self, label: str) -> str:
        key = key_for(label)
        return f"{key}_stat" if key in (*RESERVED, "hp", "hits", "place") else key

    def data(self) -> Data:
        book: Data = {"format": 1, "name": self.answers["name"], "summary": self._summary()}
        book |= {"most_fighters": MOST_SEATS, **self._sheet()}
        if self.is_for_hp:
            book |= {"meters": {"hp": self._plus(self.answers["hp"], "health_stat")}, "ending": {"loses": "hp <= 0"}}
        else:
            book |= {"meters": {"hits": 0}, "ending": {"wins": f"hits >= {self.answers['hits']}"}}
        roll = {"roll": self.attack, "dice": self._rolled("attack_stat")}
        if self.who == "both":
            return book | {
                "turns": {"together": True, "then": self._outcome()},
                "actions": {"fight": {"steps": [roll]}},
            }
        book["turns"] = {"order": str(self.dice)}
        if self.who == "alone":
            return book | {"actions": {"attack": {"steps": [roll | {"rows": self._rows()}]}}}
        steps = [roll, {"roll": self.against, "dice": self._rolled("defence_stat", "target.")}, *self._outcome()]
        if self.answers["ties"] == "again":
            return book | {
                "actions": {"attack": {"steps": [{"do": "contest"}]}},
                "rules": {"contest": {"steps": steps}},
            }
        return book | {"actions": {"attack": {"steps": steps}}}

    def _summary(self) -> str:
        """It has no numbers, since it would not follow them when they are edited."""
        how = {
            "opposed": "Attack roll against defence roll.",
            "alone": "The attacker rolls to hit.",
            "both": "Both roll, and the winner strikes.",
        }
        goal = "Bring their HP to 0." if self.is_for_hp else "The first to enough hits wins."
        return f"{how[self.who]} {goal}"

    def _sheet(self) -> Data:
        points, sheet = self.answers["points"] or 5, {}
        for use, key in self.stats.items():
            label = self.answers[use]
            sheet[key] = ({} if label.casefold() == label_for(key).casefold() else {"label": label}) | {"most": points}
        limits = {"limits": [{"over": list(sheet), "points": points}]} if len(sheet) > 1 else {}
        return {"sheet": sheet, **limits} if sheet else {}

    def _plus(self, amount: object, use: str) -> object:
        return f"{amount} + {self.stats[use]}" if use in self.stats else amount

    def _rolled(self, use: str, owner: str = "") -> str:
        bonus = f" {'+' if self.is_high else '-'} {owner}{self.stats[use]}" if use in self.stats else ""
        return f"{self.dice}{bonus}"

    def _hit(self, *, is_critical: bool = False) -> Data:
        striker = "{me} strikes" if self.who == "both" else ""
        say = f"{striker or 'A hit'}." if not is_critical else f"{striker + ': a' if striker else 'A'} critical hit."
        if not self.is_for_hp:
            return {"say": say, "gain": {"hits": 1 + is_critical}}
        sides = [self.attack, str(self.against or self.needed)]
        margin = f"max(1, {' - '.join(sides if self.is_high else reversed(sides))})"
        amounts = {"amount": number_or_text(self.answers["amount"]), "margin": margin}
        amount = self._plus(amounts.get(self.answers["harm"], self.attack), "damage_stat")
        if is_critical:
            amount = 2 * amount if isinstance(amount, int) else f"2 * ({amount})"
        return {"say": say, "lose": {"target": {"hp": amount}}}

    def _extremes(self) -> dict[int, Data]:
        """What the best and the worst faces do, whatever else is rolled."""
        fumble = {"say": "{me} fumbles.", "lose": {"hp" if self.is_for_hp else "hits": 1}}
        faces = {self.best: self._hit(is_critical=True), self.worst: fumble}
        return dict(list(faces.items())[: ("none", "double", "fumbles").index(self.answers["criticals"])])

    def _on_face(self, face: int) -> Data:
        return {"if": f"natural({self.attack}) = {face}"}

    def _rows(self) -> list[Data]:
        has_bonus = "attack_stat" in self.stats
        rows = [
            (self._on_face(face) if has_bonus else {"on": str(face)}) | row for face, row in self._extremes().items()
        ]
        hit = {"on": f"{self.needed}+" if self.is_high else f"{self.needed} or less"} | self._hit()
        return [*rows, hit, {"on": "else", "say": "A miss."}]

    def _outcome(self) -> list[Data]:
        ties, tied = self.answers["ties"], f"{self.attack} = {self.against}"
        beats = f"{self.attack} {'>' if self.is_high else '<'}{'=' * (ties == 'hit')} {self.against}"
        cases = [*(self._on_face(face) | case for face, case in self._extremes().items()), {"if": beats} | self._hit()]
        if self.who == "both":
            cases += [] if ties == "hit" else [{"if": f"{tied} and (place = 1 or fighters > 2)", "say": "A tie."}]
        else:
            cases += [{"if": tied, "say": "A tie. Both roll again.", "do": "contest"}] if ties == "again" else []
            cases.append({"say": "A miss."})
        if len(cases) > 2:
            return [{"first_of": cases}]
        return [cases[0] | ({"else": cases[1:]} if cases[1:] else {})]

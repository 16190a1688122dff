"""The quick start's questions."""

from typing import Any

from django import forms

from accounts.fields import ChipsField, NameField
from accounts.forms import NewcomerForm
from fights.core.changes import Refused
from fights.workshop.editor.keys import key_for
from fights.workshop.quick_rules import STATS, Dice
from rulesets.formulas import tree
from rulesets.formulas.handful import MOST_DICE, MOST_SIDES
from rulesets.formulas.parsing import parse_formula

USUAL_SIDES = 20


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

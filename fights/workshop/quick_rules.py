"""The rulebook that the answers to the quick start make."""

from dataclasses import dataclass
from typing import Any

from fights.workshop.editor.keys import key_for
from fights.workshop.editor.leaves import number_or_text
from fights.workshop.editor.spots import Data
from rulesets.plugins import MOST_SEATS
from rulesets.rulebook.loading.names import RESERVED
from rulesets.rulebook.wording import label_for

STATS = ("attack_stat", "defence_stat", "damage_stat", "health_stat")


@dataclass(frozen=True)
class Dice:
    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"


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
        return f"{key}_stat" if key in (*RESERVED, "hp", "hits", "place", "fighters") else key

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

"""Five unlike systems, built on a phone as docs/players/workshop.md says. Each must then play an exchange rightly."""

import pytest
from playwright.sync_api import expect

from rulesets import engine, judging
from rulesets.dice import ScriptedDice
from rulesets.rulebook import load

pytestmark = pytest.mark.long


class Builder:
    """It counts its steps: a tap, a choice from a menu, or a box filled in. `within` is the part of the form."""

    def __init__(self, person, name):
        self.person, self.page, self.steps = person, person.page, 0
        self.page.goto("/workshop/copy/")
        self.unfold("Or start blank")
        self.fill("Your name", person.name)
        self.press("Start blank")
        self.go("Name and introduction")
        self.fill("Name", name)

    def part(self, within):
        return self.page.locator(f'[data-place="{within}"]' if within else "main")

    def did(self):
        self.steps += 1
        self.person.settle()

    def go(self, *links):
        for name in links:
            before = self.page.url
            self.page.locator("#work").get_by_role("link", name=name).first.click()
            expect(self.page).not_to_have_url(before)
            self.did()

    def section(self, name, *links):
        self.go("Edit", name, *links)

    def unfold(self, words, within=""):
        self.part(within).locator("summary", has_text=words).last.click()
        self.did()

    def press(self, name, within=""):
        self.part(within).get_by_role("button", name=name, exact=True).last.click()
        self.did()

    def fill(self, label, text, within=""):
        self.part(within).get_by_label(label, exact=True).first.fill(text)
        self.did()

    def tick(self, label, within=""):
        self.part(within).get_by_role("checkbox", name=label, exact=True).check()
        self.did()

    def choose(self, menu, option, within=""):
        select = self.part(within).get_by_role("combobox", name=menu, exact=True).last
        select.dispatch_event("pointerdown")
        select.select_option(label=option)
        self.did()

    def add(self, what, names, kind="", within=""):
        self.part(within).get_by_role("textbox", name=what).fill(names)
        self.did()
        if kind:
            self.choose("Of which kind", kind, within)
        self.press(what, within)

    def row(self, number, **cells):
        for column, text in cells.items():
            self.page.get_by_label(f"Row {number}: {column.replace('_', ' ')}").fill(text)
            self.did()

    def finish(self):
        self.go("Text")
        expect(self.page.locator(".to-mend")).to_have_count(0)
        self.rules = load(self.page.locator("#text").input_value())
        print(f"{self.rules.guide.name}: {self.steps - 1} steps")

    def begin(self, options, sheets=({}, {})):
        self.state, _ = engine.begin(self.rules, engine.set_up(self.rules, options, sheets), ScriptedDice())

    def move(self, seat, *faces, **move):
        """Each fighter's meters afterwards."""
        self.state, _ = engine.advance(self.rules, self.state, seat, move, ScriptedDice(faces))
        return [[meter.value for meter in each.meters] for each in engine.standing(self.rules, self.state, 2).fighters]


def test_a_table_with_a_chain_of_criticals(person):
    it = Builder(person("Ada"), "Critical Chain")
    it.fill("Most fighters", "8")
    it.section("Meters")
    it.fill("HP: Starts at", "5")
    it.section("Turns")
    it.page.get_by_role("textbox", name="Who goes first").fill("d100")
    it.did()
    it.section("Actions")
    it.add("Add an action", "Attack")
    it.choose("Add a step…", "Roll, and look it up in a table")
    it.fill("Dice", "d100")
    it.row(1, On="1-50", The_referee_says="A miss.")
    it.row(2, On="51-90", Target_loses="1")
    it.row(3, On="91-100", Target_loses="2")
    it.choose("Change Row 3", "Get another action")
    it.finish()
    it.begin({"first": 0})
    assert [it.move(0, 95), it.move(0, 60), it.move(1, 33)] == [[[5], [3]], [[5], [2]], [[5], [2]]]


def test_action_points_and_a_dodge(person):
    it = Builder(person("Ada"), "Action Budget")
    it.section("Meters")
    it.add("Add a meter", "Points")
    it.fill("Points: Starts at", "3")
    it.section("Turns")
    it.page.get_by_role("textbox", name="Who goes first").fill("d6")
    it.did()
    it.unfold("As a turn ends", "when")
    it.choose("Add a step…", "Add to a meter", "when.turn_ends")
    it.choose("Add to a meter: which", "You: Points")
    it.fill("Add to a meter: amount", "1")
    it.section("Actions")
    it.add("Add a response", "Dodge, Take it")
    it.go("Dodge")
    it.choose("Add a step…", "Roll dice")
    it.fill("A roll called", "dodge")
    it.fill("Dice", "d6")
    it.choose("Cost: which", "Points")
    it.fill("Cost: amount", "2")
    it.section("Shared pieces")
    it.add("Add a set of steps", "Strike")
    it.choose("Add a step…", "Wait for a response")
    it.tick("Dodge")
    it.tick("Take it")
    it.choose("Add to this step…", "Only if")
    it.fill("Only if", "attack > 0")
    it.choose("Add a step…", "A hit or a miss", "rules.strike.steps")
    it.fill("Only if", "attack > 0 and target.dodge < 5", "rules.strike.steps.1")
    it.fill("Take from a meter: amount", "if action = 'combination' and attack < 2 then 1 else attack * action.power")
    it.section("Actions")
    for name, cost, dice, power in (
        ("Basic", 1, "d6>=5", 1),
        ("Heavy", 2, "2d6kh1>=5", 2),
        ("Combination", 3, "3d6>=5", 2),
    ):
        it.add("Add an action", name)
        it.choose("Add a step…", "Roll dice")
        it.fill("Dice", dice)
        it.choose("Add a step…", "Follow shared steps")
        it.choose("Follow shared steps", "Strike")
        it.unfold("Its numbers")
        it.choose("Cost: which", "Points")
        it.fill("Cost: amount", str(cost))
        it.fill("Its numbers: name", "power")
        it.fill("Its numbers: amount", str(power))
        it.go("Done")
    it.add("Add an action", "Pass")
    it.choose("Add a step…", "Set a meter")
    it.choose("Set a meter: which", "You: Points")
    it.fill("Set a meter: amount", "3")
    it.finish()
    it.begin({"first": 0})
    it.move(0, 5, 6, 2, action="combination")
    assert it.move(1, 3, action="dodge") == [[10, 1], [6, 1]]


def test_secret_moves_on_a_grid(person):
    it = Builder(person("Ada"), "Three Lines")
    it.section("Meters", "HP")
    it.fill("Starts at", "21")
    it.fill("Least", "none")
    it.unfold("Shown as")
    it.fill("Shown as", "Reaction")
    it.section("Ending")
    it.fill("A fighter is out when", "hp < 0")
    it.section("Actions")
    it.add("Add an action", "High, Middle, Low, Look")
    it.go("Look")
    it.unfold("Offer it only if")
    it.fill("Offer it only if", "even(round + seat)")
    it.fill("Cost: amount", "1")
    it.section("Lists and charts")
    it.add("Add a chart", "Correction", "A grid of two")
    for row, name in enumerate(("high", "middle", "low"), 1):
        it.fill(f"Row {row}", name)
        it.fill(f"Column {row}", name)
        for column in {1, 2, 3} - {row}:
            it.fill(f"Row {row}, column {column}", str(1 + abs(row - column)))
    it.section("Turns")
    it.tick("In secret")
    it.choose("Add a step…", "Take from a meter", "turns.then")
    it.choose("Take from a meter: which", "You: Reaction")
    it.fill("Take from a meter: amount", "correction(action, target.action)")
    it.choose("Add to this step…", "Only if")
    it.fill("Only if", "even(round + seat)")
    it.finish()
    it.begin({})
    it.move(0, action="low")
    assert it.move(1, action="high") == [[18], [21]]
    it.move(0, action="middle")
    assert it.move(1, action="look") == [[18], [20]]


def test_perks_from_a_list_and_a_house_rule(person):
    it = Builder(person("Ada"), "Raw Damage")
    it.section("Lists and charts")
    it.add("Add a list", "Perks")
    it.add("Add an entry", "Plain, Hardy, Armoured")
    it.add("Add a column of numbers", "Health, Armour")
    it.fill("Hardy: health", "5")
    it.fill("Armoured: armour", "5")
    it.section("Stats")
    it.add("Add a stat", "Perk", "A pick from a list")
    it.fill("Pick from", "perks")
    it.section("Meters")
    it.fill("HP: Starts at", "50 + perk.health")
    it.section("House rules")
    it.add("Add a house rule", "Floor")
    it.fill("Floor: Most", "45")
    it.section("Ending")
    it.fill("A fighter is out when", "hp <= floor")
    it.section("Turns")
    it.page.get_by_role("textbox", name="Who goes first").fill("d10")
    it.did()
    it.fill("Least words", "50")
    it.section("Actions")
    it.add("Add an action", "Attack")
    it.choose("Add a step…", "Roll, and look it up in a table")
    it.fill("Dice", "d20")
    it.row(1, On="20", Target_loses="25 - target.perk.armour")
    it.row(2, On="2-19", Target_loses="attack")
    it.choose("Add a column…", "You lose HP")
    it.row(3, On="1", You_lose="3")
    it.go("Done")
    it.add("Add an action", "Flee")
    it.choose("Add a step…", "End with no winner")
    it.fill("End with no winner", "{me} flees")
    it.finish()
    it.begin({"first": 0}, [{"perk": "plain"}] * 2)
    faces = [(0, 20), (1, 1), (0, 13)]
    assert [it.move(seat, face, action="attack")[1] for seat, face in faces] == [[25], [22], [9]]


def test_judges_and_no_dice(person):
    it = Builder(person("Ada"), "Five Rounds")
    it.section("Meters")
    it.choose("Change HP", "Remove")
    it.section("House rules")
    it.add("Add a house rule", "To the death", "Yes or no")
    it.section("Ending")
    it.fill("A fighter is out when", "")
    it.fill("It ends after this many rounds", "if to_the_death then 8 else 5")
    it.press("Add judges")
    it.add("Add a heading", "Attacks, Defence, Realism")
    it.choose("When they mark", "After each round")
    it.finish()
    it.begin({"first": 0})
    for _ in range(5):
        it.move(0), it.move(1)
        marks = [{"attacks": 9, "defence": 8, "realism": 8}, {"attacks": 6, "defence": 7, "realism": 7}]
        it.state, _ = judging.mark(it.rules, it.state, {"judge": 0, "marks": marks}, ScriptedDice())
    assert engine.standing(it.rules, it.state, 2).result.winners == [0]

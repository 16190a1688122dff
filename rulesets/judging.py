"""What `engine` does for a fighter's move, for a judge's entry: `{"judge": 0, ...}`."""

from random import Random

from rulesets import engine
from rulesets.dice import Dice
from rulesets.errors import Illegal, quoted
from rulesets.events import Event
from rulesets.forms import Form
from rulesets.forms.answers import Answers, JsonAnswers
from rulesets.random_play import legal_answers
from rulesets.ruleset import AnyRuleset, Json
from rulesets.table import Table


def is_a_judges(entry: Json) -> bool:
    return "judge" in entry and "by" not in entry and "ruling" not in entry


def form(ruleset: AnyRuleset, state: Json, judge: object, answers: Answers) -> Form:
    """The marking form, given the answers so far. It changes nothing, so it also checks marks that are to be held."""
    working = engine.load(ruleset, state)
    if working.result:
        raise Illegal("The fight is over: no more marks can be given.")
    if type(judge) is not int or judge not in ruleset.panel.waiting(working):
        raise Illegal(f"Nothing is owed by judge {quoted(judge)} now.", "judge")
    asked = Form(answers)
    ruleset.panel.prompt(working, judge, asked)
    return asked.finish()


def mark(ruleset: AnyRuleset, state: Json, entry: Json, dice: Dice) -> tuple[Json, list[Event]]:
    """Like `engine.advance`. What follows from the marks may roll."""
    given = dict(entry)
    judge = given.pop("judge", None)
    answers = form(ruleset, state, judge, JsonAnswers(given)).clean()
    working, table = engine.load(ruleset, state), Table(dice)
    ruleset.panel.apply(working, judge, answers, table)
    return engine.store(ruleset, working, state), table.events


def random_entry(ruleset: AnyRuleset, state: Json, judge: int, random: Random) -> Json:
    """For fights that no person watches."""
    return {"judge": judge, **legal_answers(lambda answers: form(ruleset, state, judge, answers), random)}


def cautions_for_sparring(ruleset: AnyRuleset, options: Json) -> list[str]:
    if not ruleset.panel.size(options):
        return []
    if ruleset.panel.decides_alone:
        return ["Sparring has no judges, so this fight will end in a draw. It is practice for your writing."]
    return ["Sparring has no judges. Nobody gets marks, and what the rules ask a referee gets its usual answer."]

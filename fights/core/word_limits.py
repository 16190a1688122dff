"""Rules about a post's length. The referee never sees prose, so the site counts for it."""

from fights.core.changes import Refused
from fights.models import Fight
from fights.prose import count_words
from rulesets import engine
from rulesets.forms import Form
from rulesets.forms.answers import JsonAnswers
from rulesets.forms.fields import Number
from rulesets.ruleset import Json
from rulesets.status import Duty
from rulesets.words import counted

WORDS = "words"  # a prompt's number with this key is the post's own count


def wanted(duty: Duty) -> str:
    """Such as "100 to 300 words". Empty if any length will do."""
    least, most = duty.least_words, duty.most_words
    if least and most:
        return f"{least} to {counted(most, 'word')}"
    return f"at least {counted(least, 'word')}" if least else f"at most {counted(most, 'word')}" if most else ""


def check_length(duty: Duty | None, text: str) -> None:
    if duty and wanted(duty):
        count = count_words(text)
        if not duty.least_words <= count <= (duty.most_words or count):
            raise Refused(f"These rules ask for {wanted(duty)}, and this has {count}.")


def counting_field(prompt: Form) -> Number | None:
    return next((field for field in prompt.fields if isinstance(field, Number) and field.path == WORDS), None)


def count_for(field: Number, text: str) -> int:
    """The nearest that the field takes."""
    return max(field.low, min(field.high, count_words(text)))


def held_to_its_words(fight: Fight, seat: int, move: Json, text: str) -> Json:
    """The move, with the post's count wherever the rules ask for it. Raises `Refused` if the length will not do."""
    check_length(fight.standing.duties.get(seat), text)
    if WORDS not in fight.rules.occasional_keys:
        return move
    if not (field := counting_field(engine.move_form(fight.rules, fight.current_state, seat, JsonAnswers(move)))):
        return move
    check_length(Duty("", "", least_words=field.low), text)
    return move | {WORDS: count_for(field, text)}

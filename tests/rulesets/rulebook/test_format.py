"""Format 1 keeps its meaning, and the manual describes all of it."""

import json
import re
import tomllib

import pytest

from rulesets import commands, rulebook
from rulesets.checking.checkup import PROMISES
from rulesets.rulebook.functions import FUNCTIONS
from rulesets.rulebook.loading.names import BUILT_IN
from rulesets.verify import Mismatch, verify
from tests.fixtures import RULEBOOK_FORMAT_1
from tests.rulesets.rulebook.books import HEAD, ROOT, keys_of_the_format

TEXT = (RULEBOOK_FORMAT_1 / "rulebook.toml").read_text(encoding="utf-8")
RECORD = RULEBOOK_FORMAT_1 / "record.json"
TUTORIAL, REFERENCE = ((ROOT / "docs/players" / name).read_text() for name in ("rulebooks.md", "rulebook-reference.md"))


def blocks(page):
    return re.findall(r"```toml\n(.*?)```", page, re.DOTALL)


def test_a_format_1_rulebook_loads():
    assert rulebook.load(TEXT).guide.name == "Every Key"


def test_a_record_that_embeds_a_format_1_rulebook_verifies_with_nothing_else():
    assert json.loads(RECORD.read_text())["rulebook"] == TEXT
    assert commands.run("verify", [str(RECORD)]) == 0


def test_a_record_whose_rulebook_was_changed_does_not():
    record = json.loads(RECORD.read_text())
    with pytest.raises(Mismatch):
        verify(record | {"rulebook": TEXT.replace("mana = 9", "mana = 10")})


def test_the_reference_has_every_key_function_and_name():
    named = {word for code in re.findall(r"`([^`\n]+)`", REFERENCE) for word in re.findall(r"\w+", code)}
    assert {*keys_of_the_format(), *FUNCTIONS, *BUILT_IN} - named == set()


@pytest.mark.parametrize("block", blocks(REFERENCE), ids=lambda block: block.split()[0])
def test_the_references_examples_load(block):
    assert rulebook.load(HEAD + block).guide.sections


@pytest.mark.parametrize("block", blocks(TUTORIAL), ids=lambda block: tomllib.loads(block)["name"])
def test_the_tutorials_examples_pass_the_check(block):
    rules = rulebook.load(block)
    for check in PROMISES.values():
        check(rules, 1)
    assert rulebook.warnings(rules, 1) == []


def test_the_tutorial_quotes_a_real_message():
    with pytest.raises(rulebook.Flaw) as refused:
        rulebook.load(blocks(TUTORIAL)[0].replace("attack > ", "atack > "))
    assert str(refused.value) in TUTORIAL

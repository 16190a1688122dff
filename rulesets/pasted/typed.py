"""A sheet as people type it on a forum, or as its card shows it."""

import regex

from rulesets.errors import Illegal
from rulesets.pasted.cursor import Cursor
from rulesets.pasted.draft import Draft
from rulesets.pasted.entries import Entries
from rulesets.pasted.markup import Row, plain_rows
from rulesets.pasted.profile import PLAYERS_SECTION, has_profile_label, is_section, is_sentence
from rulesets.pasted.result import Pasted
from rulesets.pasted.sorting import own_rows, refuse_misspelt_stat, without_plans, without_quotations
from rulesets.pasted.spelling import LEVEL, WORD_NUMBER, folded, squashed, whole_number
from rulesets.pasted.tables import untabled
from rulesets.pasted.things import Things
from rulesets.pasted.titles import name_in, split_title
from rulesets.pasted.vocabulary import Vocabulary, group_of

LONGEST_TEXT = 20_000
MOST_LINES = 500


def read_typed(words: Vocabulary, text: str) -> Pasted:
    if len(text) > LONGEST_TEXT:
        raise Illegal(f"That is {len(text):,} characters, and a typed sheet can have {LONGEST_TEXT:,}.")
    rows = plain_rows(text)
    if len(rows) > MOST_LINES:
        raise Illegal(f"That is {len(rows):,} lines, and a typed sheet can have {MOST_LINES}.")
    rows = without_plans(without_quotations(untabled(rows, words), words), words)
    own = own_rows(rows, words)
    draft = Draft(words)
    entries, things = Entries(draft), Things(draft)
    for index, row in enumerate(rows):
        if row.text or row.struck:
            draft.begin_line(row)
        else:
            entries.gap()
            things.gap()
        if row.text and things.takes(row, is_own=index in own):
            entries.list = None
        elif row.text and squashed(row.text) not in words.notes:
            _read_row(row, entries, is_own=index in own)
    return draft.finish()


def _read_row(row: Row, entries: Entries, *, is_own: bool) -> None:
    draft, words = entries.draft, entries.words
    if _read_named_move(row, draft, entries.group) or entries.continue_list(row, is_own=is_own):
        return
    if row.ends_on_label and (is_own or row.is_heading or is_section(row.text)):
        draft.is_about_player = bool(regex.search(PLAYERS_SECTION, folded(row.text)))
    if is_own:
        title, rest = ("", row.text) if draft.answers else split_title(row.text, words)
        if title:
            _offer_title(row.but(text=title, is_heading=True), draft)
        entries.read(row.but(text=rest))
        return
    refuse_misspelt_stat(row.text, words)
    if draft.answers or row.is_quoted:
        draft.leave_out(row.text)
    else:
        _offer_title(row, draft)
    if row.is_heading or is_section(row.text):
        entries.gap()


def _offer_title(row: Row, draft: Draft) -> None:
    if name := name_in(row, draft.words):
        draft.offer_name(name, row.text, rank=Draft.HEADING if row.is_heading else Draft.PLAIN_TITLE)
    else:
        draft.leave_out(row.text)


def _read_named_move(row: Row, draft: Draft, group: str) -> bool:
    """For a line that puts the name first: "Anvil Drop (Power 3)", or a card's "Anvil Drop: Power 3, 9 EP"."""
    line, words = Cursor(row.text), draft.words
    move = rf"(?P<label>{words.label})(?: (?:{LEVEL})?(?P<level>\d{{1,2}}|{WORD_NUMBER}))?"
    found = line.sees(rf"(?:(?P<name>.{{1,80}}?)(?P<then>: | - | \())??{move}(?:[,:] (?P<cost>{words.cost}))?\)?$")
    if row.is_quoted or not found or not (found["name"] or found["cost"]):
        return False
    level = whole_number(found["level"]) if found["level"] else ""
    caption = words.caption(f"{found['label']} {level}", group)
    if not caption or not group_of(caption):
        return False
    if not found["cost"]:
        # Outside a list of moves, what comes before a colon is a label, as in "Dream: Power 5".
        is_label = has_profile_label(row.text) or ":" in found["name"] or (found["then"] == ": " and not group)
        is_entry = regex.search(rf"\d|^\W*+{words.label}\W*+$|{words.entry}|s'? {words.label}$", found["name"])
        if is_label or is_entry or is_sentence(row.text):
            return False
    if found["name"]:
        draft.answer(caption, line.as_typed(found, "name"))
    if group_of(caption) != group:
        draft.imply_level(caption)
    return True

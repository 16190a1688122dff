"""Reads the lines below a label such as "Powers:", for as long as they are its values."""

from dataclasses import dataclass

from rulesets.forms.fields import Choice, Field, Picks, Text, Texts
from rulesets.pasted.cursor import Cursor
from rulesets.pasted.markup import Row
from rulesets.pasted.profile import ANY_LABEL, has_profile_label, is_remark, is_section, is_signature
from rulesets.pasted.spelling import NOTHING
from rulesets.pasted.values import Values
from rulesets.pasted.vocabulary import DESCRIPTION, NAME


@dataclass
class OpenList:
    field: Field
    label_is_item: bool  # if the label has a bullet too, bullets say nothing of where the list ends
    is_mixed: bool = False  # it holds other things too, as "Equipment:" does
    is_paused: bool = False  # it seemed to end, so that only one of its options takes it up again
    has_bullets: bool = False

    def takes(self, row: Row, values: Values, *, is_own: bool) -> bool:
        """Reads the row, if it is one of the values. One that `is_own` could be an entry by itself."""
        field, line = self.field, values.line
        if not self.is_paused and line.take(rf"{NOTHING}\W*+$"):
            return True
        if not isinstance(field, Picks | Texts) and field.path in values.draft.answers:
            return False
        is_option = isinstance(field, Choice) and values.sees_option(field)
        if not is_option and (is_own or self.is_paused or self._ends_at(row, line)):
            return False
        self.has_bullets = row.is_item and not self.label_is_item
        if isinstance(field, Text):
            values.own_words(field, is_item=True)
            self.is_paused = field is NAME
        else:
            values.each_option(field, is_mixed=self.is_mixed or self.is_paused)
        return True

    def _ends_at(self, row: Row, line: Cursor) -> bool:
        is_item = row.is_item and not self.label_is_item
        is_labelled = line.sees(rf"\W*+{ANY_LABEL}")
        if has_profile_label(row.text) and (is_labelled or not is_item):
            return True
        if is_item:
            return is_signature(row.text)
        if is_labelled or row.is_heading or is_section(row.text) or is_signature(row.text):
            return True
        return self.field is not DESCRIPTION and (self.has_bullets or row.is_quoted or is_remark(row.text))

"""Form fields for what people type. Neither sets `maxlength`, with which browsers cut a paste short unasked."""

import unicodedata
from typing import Any

import regex
from django import forms

LONGEST_NAME = 80
CONTROLS = regex.compile(r"[\p{Cc}\p{Cs}]")
VISIBLE = regex.compile(r"[^\s\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")


class LimitedField(forms.CharField):
    def __init__(self, *, longest: int, **how: Any) -> None:
        super().__init__(**how)
        self.longest = longest
        self.widget.attrs["dir"] = "auto"

    def validate(self, value: str) -> None:
        super().validate(value)
        if len(value) > self.longest:
            raise forms.ValidationError(f"That is {len(value):,} characters, and the limit is {self.longest:,}.")
        if regex.search(r"\p{Cs}", value):
            raise forms.ValidationError("That holds half of a character, which cannot be stored. Retype it.")


class NameField(LimitedField):
    """One line, in any script."""

    def __init__(self, *, longest: int = LONGEST_NAME, **how: Any) -> None:
        super().__init__(longest=longest, **how)

    def to_python(self, value: Any) -> str:
        name = unicodedata.normalize("NFC", " ".join((super().to_python(value) or "").split()))
        if CONTROLS.search(name):
            raise forms.ValidationError("That holds an invisible control character. Retype it.")
        return name if VISIBLE.search(name) else ""


class ProseField(LimitedField):
    """Kept as it was typed, indents included."""

    def __init__(self, *, rows: int = 4, required: bool = False, **how: Any) -> None:
        super().__init__(strip=False, required=required, widget=forms.Textarea({"rows": rows}), **how)

    def to_python(self, value: Any) -> str:
        # Browsers send each line break as two characters, which would count double against the limit.
        text = (super().to_python(value) or "").replace("\r\n", "\n")
        return text if text.strip() else ""


class TickField(forms.BooleanField):
    def __init__(self, label: str, help_text: str = "", **how: Any) -> None:
        super().__init__(label=label, help_text=help_text, required=False, template_name="forms/tick.html", **how)


class ChipsField(forms.ChoiceField):
    def __init__(self, **how: Any) -> None:
        super().__init__(**how)
        self.template_name = "forms/chips.html"


class SeveralChipsField(ChipsField, forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

"""An author's working copies. A draft's text is kept whatever is wrong with it."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from rulebooks.models import Draft, Rulebook
from rulesets.rulebook import Flaw
from rulesets.rulebook.fields import LONGEST_LABEL
from rulesets.rulebook.loading.reading import normalised, read_toml

MOST_RULEBOOKS = 100  # of one author, published or not
UNNAMED = "Unnamed rules"


@transaction.atomic
def start_draft(*, owner: Player, text: str, based_on: Rulebook | None = None) -> Draft:
    """The same one again, as from a second tap, is still one. Raises `Flaw` past a limit."""
    text, drafts = _storable(text), Player.objects.select_for_update().get(pk=owner.pk).rulebook_drafts
    if same := drafts.filter(rulebook=None, text=text).first():
        return same
    if drafts.count() >= MOST_RULEBOOKS:
        raise Flaw(f"You have {MOST_RULEBOOKS} rulebooks, which is the limit. Remove one first.")
    return drafts.create(text=text, name=_name_in(text) or UNNAMED, based_on=based_on)


def replace_text(draft: Draft, text: str) -> bool:
    """False if it has been changed since `draft` was read. Raises `Flaw` past a limit."""
    text = _storable(text)
    columns = {"text": text, "name": _name_in(text) or draft.name, "updated_at": timezone.now()}
    if not Draft.objects.filter(pk=draft.pk, text=draft.text).update(**columns):
        return False
    draft.refresh_from_db()
    return True


def _storable(text: str) -> str:
    if "\0" in text:
        raise Flaw("That is not plain text. Save it as UTF-8, and try again.")
    return normalised(text)


def _name_in(text: str) -> str:
    with suppress(Flaw):
        name = " ".join(str(read_toml(text).get("name", "")).split())
        return name[:LONGEST_LABEL] if "\0" not in name else ""
    return ""

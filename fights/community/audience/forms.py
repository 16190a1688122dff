from django import forms
from django.http import HttpRequest, QueryDict

from accounts.fields import NameField
from accounts.forms import NewcomerForm
from accounts.links import new_secret
from fights.community.audience.models import LONGEST_LINE, Feeling
from fights.models import LONGEST_KEY


class AudienceForm(NewcomerForm):
    """Several can be on one page, so each has ids of its own."""

    field_order = ["player_name"]

    def __init__(self, request: HttpRequest, posted: QueryDict | None = None, *, is_private: bool = True) -> None:
        super().__init__(request, posted, is_private=is_private, auto_id=f"{type(self).__name__.lower()}-%s")
        self.order_fields(self.field_order)
        if "player_name" in self.fields:
            self.fields["player_name"].help_text = "A name is all that it takes. No account is needed."


class ReactionForm(AudienceForm):
    """A button says on or off, and never "the other", so a second tap does no harm."""

    choice = forms.ChoiceField(choices=[(f"{way} {each}", each) for way in ("on", "off") for each in Feeling.values])


class ChatForm(AudienceForm):
    text = NameField(longest=LONGEST_LINE, label="Add to the chat", error_messages={"required": "Type something."})
    key = forms.SlugField(max_length=LONGEST_KEY, widget=forms.HiddenInput, initial=new_secret)

    def __init__(self, request: HttpRequest, posted: QueryDict | None = None) -> None:
        super().__init__(request, posted, is_private=False)
        self.fields["text"].widget.attrs |= {"autocomplete": "off", "data-clears": True, "placeholder": " "}

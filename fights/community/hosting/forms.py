"""Each form is one page of the site's settings."""

from typing import Any

from django import forms
from PIL import Image, ImageColor

from accounts.fields import NameField, ProseField, SeveralChipsField, TickField
from accounts.models import LONGEST_SITE_NAME, USUAL_ACCENT, Holders, SiteSettings
from characters import portraits
from fights.community.hosting import icons
from fights.models import LONGEST_POST
from rulebooks import lookup
from rulesets.ruleset import AnyRuleset

LONGEST_WELCOME = 2000
LONGEST_ANNOUNCEMENT = 500


class SettingsForm(forms.Form):
    """Each field is named after its column."""

    heading: str
    page = "hosting/settings.html"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.site = SiteSettings.current()
        self.initial = vars(self.site)

    def save(self) -> None:
        SiteSettings.change(**self.cleaned_data)


class ColourField(forms.CharField):
    """Its value is six hex digits. A browser with no colour picker shows a box, which takes any CSS colour."""

    widget = forms.ColorInput

    def prepare_value(self, value: Any) -> str:
        return f"#{value}" if str(value).isalnum() else str(value or "")

    def to_python(self, value: Any) -> str:
        try:
            return bytes(ImageColor.getrgb(super().to_python(value) or f"#{USUAL_ACCENT}")[:3]).hex()
        except ValueError:
            raise forms.ValidationError("That is not a colour. One looks like #1f5c9e.") from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.prepare_value(initial) != str(data)


class LookForm(SettingsForm):
    heading = "Name and look"

    name = NameField(
        longest=LONGEST_SITE_NAME,
        label="The site’s name",
        required=False,
        help_text="On every page, in link previews and in mail.",
    )
    logo = forms.FileField(
        required=False,
        help_text="It is also the icon on a phone’s home screen. A square one fits best.",
        widget=forms.FileInput(
            {"accept": "image/*", "data-largest": portraits.LARGEST_FILE, "data-too-large": portraits.TOO_LARGE}
        ),
    )
    without_logo = TickField("Remove the logo")
    accent = ColourField(
        label="Accent colour",
        required=False,
        help_text="For links and buttons. It is made darker or lighter, if need be, to be read in each theme.",
    )
    usual_accent = TickField("Go back to the usual colour")
    welcome = ProseField(
        longest=LONGEST_WELCOME,
        label="Welcome text",
        help_text="On the front page and in invitations. Strangers can always read it. Format it like a post.",
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if not self.site.has_logo:
            del self.fields["without_logo"]
        if not self.site.has_own_accent:
            del self.fields["usual_accent"]

    def clean_logo(self) -> Image.Image | None:
        return icons.read_logo(upload) if (upload := self.cleaned_data["logo"]) else None

    def save(self) -> None:
        sent = self.cleaned_data
        accent = USUAL_ACCENT if sent.get("usual_accent") else sent["accent"]
        site = SiteSettings.change(name=sent["name"], accent=accent, welcome=sent["welcome"])
        if sent["logo"] or sent.get("without_logo") or not site.has_logo:
            icons.draw(sent["logo"], accent)


class AnnouncementForm(SettingsForm):
    heading = "Announcement"

    announcement = ProseField(
        longest=LONGEST_ANNOUNCEMENT,
        label="What everyone should know",
        help_text="It is at the top of every page, until each reader dismisses it. To remove it, empty the box.",
    )


class RulesForm(SettingsForm):
    heading = "Site rules"

    rules = ProseField(
        longest=LONGEST_POST,
        label="Site rules",
        rows=12,
        help_text="Every page links to them. Format them like a post.",
    )
    allows_mature = TickField("Mature fights are allowed")


class TournamentsForm(SettingsForm):
    heading = "Tournaments"

    tournament_holders = forms.ChoiceField(
        label="Who may hold a tournament", choices=Holders.choices, help_text="Those that are open or under way go on."
    )


def _named(rulesets: list[AnyRuleset]) -> list[tuple[str, str]]:
    return [(each.key, each.guide.name) for each in rulesets]


class RulesetsForm(SettingsForm):
    heading = "Rules to fight by"

    default_rules = forms.ChoiceField(
        required=False,
        choices=lambda: [("", "The first on the menus"), *_named([*lookup.shipped(), *lookup.featured()])],
        help_text="What a new challenge starts with. To choose a player’s rulebook, feature it first.",
    )
    rules_off_menus = SeveralChipsField(
        label="Take off the menus",
        required=False,
        choices=lambda: _named(lookup.shipped()),
        help_text="Their links, fights and fighters still work.",
    )
    publishers = forms.ChoiceField(
        label="Who may publish a rulebook", choices=Holders.choices, help_text="Anyone can still draft and try one."
    )


class AccessForm(SettingsForm):
    heading = "Who may join and read"
    page = "hosting/access.html"

    allows_signups = TickField("Anyone can make an account", "Otherwise they need an invitation.")
    allows_guests = TickField(
        "Anyone can play as a guest", "“Members only” overrides this. Earlier guests can always play."
    )
    is_members_only = TickField(
        "Members only",
        "Strangers see only the site’s name, logo and welcome text, and cannot become guests. "
        "Everyone who has an account, or is a guest already, is a member.",
    )
    allows_spectators = TickField(
        "But let strangers follow a spectator link",
        "With “Members only”, they can then read that fight and its public chapters.",
    )

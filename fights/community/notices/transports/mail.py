"""Email, to a verified address only, with a one-click unsubscribe (RFC 8058)."""

from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Exists, OuterRef
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.encoding import force_bytes

from accounts.mail import as_header, sender
from accounts.models import Player, SiteSettings
from fights.community.notices.models import Channel, Destination, Notice
from fights.community.notices.transports.trouble import Outage, Refusal, Unwanted

LONGEST_LINE = 998
PERMANENT = 500  # SMTP's replies from here up
LOGIN_NEEDED = 530


class Letter(EmailMessage):
    def message(self, **how: Any) -> Any:
        """Folded at the usual 78 columns, the unsubscribe link would be encoded, and mail apps would miss it."""
        message = super().message(**how)
        message.policy = message.policy.clone(max_line_length=LONGEST_LINE)
        return message


def verified_address(player: Player) -> str | None:
    if not settings.SENDS_MAIL:
        return None
    verified = EmailAddress.objects.filter(user=player, verified=True).order_by("-primary", "pk")
    address: str | None = verified.values_list("email", flat=True).first()
    return address


def may_have_inbox() -> Exists:
    """A condition on rows that have a `player`."""
    verified = EmailAddress.objects.filter(user=OuterRef("player"), verified=True)
    return Exists(verified if settings.SENDS_MAIL else verified.none())


def inbox_of(player: Player) -> Destination | None:
    """Made the first time that it is asked for, if the player can be sent mail."""
    if not verified_address(player):
        return None
    return Destination.objects.get_or_create(player=player, channel=Channel.EMAIL)[0]


def follow_new_address(email_address: EmailAddress, **signal: Any) -> None:
    """It may take what the last one refused."""
    Destination.objects.filter(player=email_address.user_id, channel=Channel.EMAIL).resume()


def follow_new_primary(to_email_address: EmailAddress, **signal: Any) -> None:
    follow_new_address(to_email_address)


def send(notice: Notice, inbox: Destination) -> None:
    address = verified_address(inbox.player)
    if not address:
        raise Unwanted
    unsubscribe = inbox.link_to(reverse("unsubscribe", args=[inbox.unsubscribe_secret]))
    site = SiteSettings.current()
    context = {"notice": notice, "link": inbox.link_to(notice.path), "unsubscribe": unsubscribe, "site": site}
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = as_header(f"{notice.heading}: {notice.text}")
    try:
        Letter(subject, render_to_string("notices/mail.txt", context), sender(site), [address], headers=headers).send()
    except SMTPRecipientsRefused as refusal:
        raise _trouble(*max(refusal.recipients.values())) from None
    except SMTPDataError as refusal:
        raise _trouble(refusal.smtp_code, refusal.smtp_error) from None


def _trouble(code: int, words: bytes | str) -> Exception:
    """A server that will not relay for this site (5.7.x, RFC 3463) is for the host to mend, and not for each player."""
    if code < PERMANENT or code == LOGIN_NEEDED or force_bytes(words).startswith(b"5.7."):
        return Outage(f"This site's mail server is not taking letters (reply {code}).")
    return Refusal(f"The mail server refused a letter to your address (reply {code}).")

"""Email, to a verified address only, with a one-click unsubscribe (RFC 8058)."""

from smtplib import SMTPDataError, SMTPRecipientsRefused
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.models import Player
from fights.community.notices.models import Channel, Destination, Notice
from fights.community.notices.transports.trouble import TryLater, Undeliverable
from fights.prose.characters import ZERO_WIDTH_SPACE

LONGEST_LINE = 998
PERMANENT = 500  # SMTP's replies from here up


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


def inbox_of(player: Player) -> Destination | None:
    """Made the first time that it is asked for, if the player can be sent mail."""
    if not verified_address(player):
        return None
    return Destination.objects.get_or_create(player=player, channel=Channel.EMAIL)[0]


def send(notice: Notice, inbox: Destination) -> None:
    address = verified_address(inbox.player)
    if not address:
        raise Undeliverable("no verified address")
    unsubscribe = inbox.link_to(reverse("unsubscribe", args=[inbox.unsubscribe_secret]))
    context = {"notice": notice, "link": inbox.link_to(notice.path), "unsubscribe": unsubscribe}
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = _as_header(f"{notice.heading}: {notice.text}")
    try:
        Letter(subject, render_to_string("notices/mail.txt", context), to=[address], headers=headers).send()
    except SMTPRecipientsRefused as refusal:
        raise _trouble(max(code for code, _ in refusal.recipients.values())) from None
    except SMTPDataError as refusal:
        raise _trouble(refusal.smtp_code) from None


def _as_header(text: str) -> str:
    # In a header, "=?" opens an encoded word, which could hold anything.
    return " ".join(text.split()).replace("=?", f"={ZERO_WIDTH_SPACE}?")


def _trouble(code: int) -> Exception:
    return (Undeliverable if code >= PERMANENT else TryLater)(f"SMTP reply {code}")

"""What players are told of the model."""

from urllib.parse import urlsplit

from django.conf import settings

from fights.models import Fight
from fights.practice.sparring.narrator.asking import has_reached_cap

THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


def where_words_go() -> str:
    """Empty if the host has no model."""
    if not settings.NARRATOR_URL:
        return ""
    host = urlsplit(settings.NARRATOR_URL).hostname
    place = "on this site’s own server" if host in THIS_COMPUTER else f"at {host}"
    return f"The scene, both fighters and your posts are sent to a language model, {settings.NARRATOR_MODEL}, {place}."


def why_phrases(fight: Fight) -> str:
    """If the partner is using its phrase bank in a fight that has the model."""
    if has_reached_cap(fight):
        return "You have had today’s posts from the language model. Until midnight UTC, your partner uses set phrases."
    latest = fight.narrations.order_by("pk").last()
    if latest and not latest.text and not latest.is_awaited:
        return "The language model gave no answer that could be used, so your partner used set phrases."
    return ""

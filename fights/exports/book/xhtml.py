"""A book's pages are XML, which refuses some of what a web page lets pass."""

import re
from html import escape, unescape
from typing import Any

from django.template.loader import render_to_string
from django.utils.encoding import iri_to_uri
from django.utils.safestring import SafeString, mark_safe

from fights.prose import LATEST_MARKS, to_html

DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
UNFIT_FOR_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
LINK = re.compile(r'<a href="([^"]*)"[^>]*>')
LABEL, IN_A_PATH = r"[a-z0-9]+(?:-+[a-z0-9]+)*", r"(?:[\w.~!$&'()*+,;=:@/?-]|%[0-9a-f]{2})*"
STRICT_ADDRESS = re.compile(
    rf"https?://(?:{LABEL}\.)*(?=[a-z]){LABEL}(?::[0-9]{{1,4}})?(?:[/?]{IN_A_PATH})?(?:#{IN_A_PATH})?", re.IGNORECASE
)


def page(template: str, context: dict[str, Any]) -> bytes:
    written = render_to_string(f"exports/book/{template}", context).strip()
    return (DECLARATION + UNFIT_FOR_XML.sub("", written)).encode()


def prose(text: str, marks: int = LATEST_MARKS, *, story_only: bool = False) -> SafeString:
    return mark_safe(LINK.sub(_strict_link, to_html(text, story_only=story_only, marks=marks).replace("<hr>", "<hr/>")))


def _strict_link(found: re.Match[str]) -> str:
    """An address that an e-reader would refuse keeps its words, and is no link."""
    address = iri_to_uri(unescape(found[1]))
    return f'<a href="{escape(address)}">' if STRICT_ADDRESS.fullmatch(address) else "<a>"

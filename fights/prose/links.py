"""Where a web address begins and ends, and where it leads."""

from urllib.parse import quote

import regex

from fights.prose.characters import WORD_PART, any_case

SCHEME = rf"{any_case('http')}[sS]?://"
START = rf"{SCHEME}|[wW]{{3}}\.(?=[\w-]++\.\w)"
HOST = rf"{WORD_PART}+(?:[._-]+{WORD_PART}+)*(?::[0-9]+)?"
SAFE_ANYWHERE = r"[\p{Letter}\p{Mark}\p{Number}/\#$%&+=@_-]"
SAFE_INSIDE = rf"(?:{SAFE_ANYWHERE}|[.,:;!?'*~])"  # at the end, these belong to the sentence
BRACKETED = rf"\({SAFE_INSIDE}*+\)|\[\w*+\](?==)"  # Foil_(fencing), ?tags[]=duel
PATH = rf"(?=[/?\#])(?:{SAFE_INSIDE}|{BRACKETED})*(?:{SAFE_ANYWHERE}|{BRACKETED})"

ADDRESS = regex.compile(rf"(?<!{WORD_PART})(?:{START}){HOST}(?:{PATH})?")
IN_A_TAG = regex.compile(rf"(?P<scheme>{SCHEME}|(?=[\w-]++\.\w))(?P<host>{HOST})(?P<path>[/?\#]\S*+|)")
LONGEST_IN_A_TAG = 2_000


def href(address: str) -> str:
    return f"https://{address}" if address.lower().startswith("www.") else address


def read_address(typed: str) -> str | None:
    """What `[url]` was given, if that is a web address."""
    if len(typed) > LONGEST_IN_A_TAG or not (found := IN_A_TAG.fullmatch(typed)):
        return None
    return (found["scheme"] or "https://") + found["host"] + quote(found["path"], safe="%/:?#@!$&()*+,;=")


def host_of(address: str) -> str:
    return address.partition("//")[2].partition("/")[0].partition("?")[0].partition("#")[0].lower()

"""Quoting a post in a reply."""

from fights.models import Fight

UNFIT_FOR_A_TAG = str.maketrans("[]", "()")


def quotation(fight: Fight, number: int | None) -> str:
    """All the words of that post, each part under its own writer's name. Nothing, if there is no such post."""
    post = fight.posts.filter(number=number, is_hidden=False).first() if number else None
    parts = [(post.byline, post.text), (str(post.teller), post.telling)] if post else []
    return "".join(f"[quote={name.translate(UNFIT_FOR_A_TAG)}]{text.strip()}[/quote]\n" for name, text in parts if text)


def with_quotation(text: str, quoted: str) -> str:
    """Adds it once, however often the page is loaded."""
    if quoted.strip() in text:
        return text
    return f"{text.rstrip()}\n\n{quoted}" if text.strip() else quoted

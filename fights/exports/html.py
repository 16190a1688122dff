"""A fight as one web page that needs nothing else."""

import re
from base64 import b64encode
from collections.abc import Iterator

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from characters.models import Portrait
from fights.exports.log import batches, text_of
from fights.models import Fight
from fights.prose import to_html

STYLE_SHEETS = ("base.css", "prose.css", "pages.css", "thread.css", "exports.css")
WEB_FONT = re.compile(r"@font-face\s*{[^}]*}")
POSTS_GO_HERE = "<!-- posts -->"


def write_html(fight: Fight, *, story_only: bool) -> Iterator[str]:
    def prose(text: str, marks: int) -> str:
        return mark_safe(to_html(text, story_only=story_only, marks=marks))

    context = {"fight": fight, "names": fight.names, "mechanics": not story_only}
    frame = {
        "styles": mark_safe(_site_styles() + _portrait_styles(fight)),
        "scene": prose(fight.scene, fight.scene_marks),
    }
    before, after = render_to_string("exports/file.html", context | frame).split(POSTS_GO_HERE)
    yield before
    for posts in batches(fight):
        for post in posts:  # one at a time, so that the download can give way to others
            text = prose(text_of(post, story_only=story_only), post.text_marks)
            entries = [(post, text, prose(post.telling, post.telling_marks))]
            yield render_to_string("exports/file_posts.html", context | {"entries": entries})
    yield after


def _site_styles() -> str:
    sheets = (settings.ASSETS / "static" / "css" / name for name in STYLE_SHEETS)
    return WEB_FONT.sub("", "".join(sheet.read_text(encoding="utf-8") for sheet in sheets))


def _portrait_styles(fight: Fight) -> str:
    """As backgrounds, so that each picture is in the file once, however many posts show it."""
    icons = fight.posts.order_by().values_list("icon", flat=True).distinct()
    worn = {*icons, *(seat.portrait_id for seat in fight.cast)}
    return "".join(
        f".face-{portrait.pk} {{ background-image: url(data:image/webp;base64,{b64encode(portrait.webp).decode()}); }}"
        for portrait in Portrait.objects.filter(pk__in=list(filter(None, worn)))
    )

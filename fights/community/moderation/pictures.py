"""Hiding a picture. Browsers keep each one for good, so a stand-in takes its place under another address."""

from uuid import UUID

from PIL import Image, ImageDraw

from characters.models import Character, Icon, Persona, Portrait
from characters.portraits import SIDE, as_webp
from fights.community.moderation.models import HiddenWords
from fights.community.profiles.faces import copy_to_seats
from fights.community.tournaments.models import Entry
from fights.core.changes import locked_fight
from fights.core.listing import announce_to_lobby
from fights.core.log import reissue
from fights.exports.log import batches
from fights.models import Post, SealedPost, Seat


def hide_picture(hidden: HiddenWords) -> None:
    """Saves `hidden`, unless another host was quicker."""
    if not Portrait.objects.filter(pk=hidden.text, is_hidden=False).update(is_hidden=True):
        return
    Portrait.objects.filter(pk=hidden.text, owner=None).update(owner=hidden.writer)  # so that it goes when they do
    stand_in = Portrait.objects.create(webp=_crossed_out(), owner=hidden.writer)
    hidden.picture_id, hidden.stand_in = UUID(hidden.text), stand_in
    hidden.save()
    _replace(UUID(hidden.text), stand_in.pk)


def restore_picture(hidden: HiddenWords) -> None:
    assert hidden.stand_in_id
    Portrait.objects.filter(pk=hidden.text).update(is_hidden=False)
    _replace(hidden.stand_in_id, UUID(hidden.text))


def _replace(old: UUID, new: UUID) -> None:
    Character.objects.filter(portrait=old).update(portrait=new)
    Entry.objects.filter(portrait=old).update(portrait=new)
    Persona.objects.filter(art=old).update(art=new)
    SealedPost.objects.filter(icon=old).update(icon=new)
    personas = set(Icon.objects.filter(picture=old).values_list("persona", flat=True))
    Icon.objects.filter(picture=old).update(picture=new)
    for persona_id in personas:
        copy_to_seats(persona_id)
    wearers = Seat.objects.filter(portrait=old), Post.objects.filter(icon=old)
    for fight_id in sorted({each for rows in wearers for each in rows.order_by().values_list("fight", flat=True)}):
        _in_fight(fight_id, old, new)
    announce_to_lobby()


def _in_fight(fight_id: int, old: UUID, new: UUID) -> None:
    with locked_fight(fight_id) as fight:
        for seat in fight.cast:
            if seat.portrait_id == old:
                seat.portrait_id = new
        fight.posts.filter(icon=old).update(icon=new)
        for posts in batches(fight):
            for post in posts:
                if post.face_id == new:
                    reissue(fight, post)


def _crossed_out() -> bytes:
    picture = Image.new("RGB", (SIDE, SIDE), "#958a78")
    ImageDraw.Draw(picture).line((0, SIDE, SIDE, 0), "#e0d7c6", width=SIDE // 12)
    return as_webp(picture)

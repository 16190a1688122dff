"""Storing pictures, within each player's allowance."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Exists, ManyToOneRel, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Length
from django.http import HttpRequest

from accounts.models import Player
from characters import portraits
from characters.models import Character, Icon, Portrait
from characters.portraits import Crop
from runtime.limits import Limit, address_of

ALLOWANCE = 50 * 1024 * 1024
FILE_INPUT = {
    "accept": "image/*,.heic,.heif",
    "data-largest": portraits.LARGEST_FILE,
    "data-too-large": portraits.TOO_LARGE,
}
NO_ROOM = "Your pictures take up the 50 MB that a player may store. Remove some icons or art first."


def store(request: HttpRequest, upload: "UploadedFile[Any]") -> Portrait:
    """The whole picture. A stranger's has no owner until it is `claim`ed. Raises `ValidationError`."""
    owner = _allowed(request)
    return Portrait.objects.create(webp=portraits.shrink(upload), owner=owner)


def store_face(request: HttpRequest, upload: "UploadedFile[Any]") -> Portrait:
    return _cut(source := store(request, upload), Crop(), source.owner)


def cut_face(request: HttpRequest, source: Portrait, crop: Crop) -> Portrait:
    return _cut(source, crop, _allowed(request))


def claim(face: Portrait, player: Player) -> None:
    Portrait.objects.filter(pk__in=(face.pk, face.source_id or face.pk), owner=None).update(owner=player)


def usable_by(player: object) -> QuerySet[Portrait]:
    """Their own, and faces that nobody has claimed yet. One that an older release stored is its wearer's."""
    usable = Q(owner=None, source__isnull=False)
    if isinstance(player, Player):
        usable |= Q(owner=player) | Q(pk__in=player.characters.values("portrait"))
    return Portrait.objects.filter(usable, is_hidden=False).defer("webp")


def bytes_stored(player: Player) -> int:
    return int(player.pictures.aggregate(size=Sum(Length("webp"), default=0))["size"])


def unused_portraits() -> QuerySet[Portrait]:
    """Those that no other table points at. A source is kept only while its face can be cropped again."""
    relations = (each for each in Portrait._meta.get_fields(include_hidden=True) if isinstance(each, ManyToOneRel))
    uses = [(each.field.model, each.field.name) for each in relations if each.field.model is not Portrait]
    uses += [(Icon, "picture__source"), (Character, "portrait__source")]
    in_use = (Exists(model._base_manager.filter(**{column: OuterRef("pk")})) for model, column in uses)
    return Portrait.objects.filter(*(~each for each in in_use)).only("pk")


def _cut(source: Portrait, crop: Crop, owner: Player | None) -> Portrait:
    return Portrait.objects.create(webp=portraits.cut(bytes(source.webp), crop), source=source, crop=crop, owner=owner)


def _allowed(request: HttpRequest) -> Player | None:
    """Whose the next picture will be, if they may store another."""
    owner = request.user if isinstance(request.user, Player) else None
    Limit.PICTURES.spend(owner.pk if owner else address_of(request))
    if owner and bytes_stored(owner) >= ALLOWANCE:
        unused_portraits().filter(owner=owner).delete()
        if bytes_stored(owner) >= ALLOWANCE:
            raise ValidationError(NO_ROOM)
    return owner

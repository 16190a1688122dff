"""What can be found of a fight and of a post. It holds no spoiler, so a search can neither show one nor confirm it."""

from fights.models import Fight, Post, Seat
from fights.prose import to_plain

POST_COLUMNS = ("fight", "text", "text_marks", "telling", "telling_marks", "telling_is_hidden")


def of_post(post: Post) -> list[str]:
    told = [to_plain(post.telling, marks=post.telling_marks)] if post.telling and not post.telling_is_hidden else []
    return [to_plain(post.text, marks=post.text_marks), *told]


def of_fight(fight: Fight) -> list[str]:
    """Its title, its cast and its scene."""
    cast = " · ".join(_credit(seat) for seat in fight.cast if not seat.is_open)
    return [fight.title, cast, to_plain(fight.scene, marks=fight.scene_marks)]


def _credit(seat: Seat) -> str:
    """As under Sheets, a player is not named across a block."""
    player = None if seat.is_program or seat.fight.has_block else seat.player
    return f"{seat.name} ({player})" if player and player.has_chosen_name else seat.name

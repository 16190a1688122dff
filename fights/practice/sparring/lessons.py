"""A player's first sparring fight explains each step as it comes."""

from typing import NamedTuple

from accounts.models import Player
from fights.models import Fight, Phase, Post
from rulesets import engine


class Lesson(NamedTuple):
    title: str
    text: str


FIRST_MOVE = Lesson(
    "Your post is your move",
    "Write a line or two of what your fighter tries, and the move beside Post follows your words. "
    "Leave out whether it works: the dice decide that, and Riposte rolls them.",
)
FIRST_REPLY = Lesson(
    "Answer their move",
    "Your partner has said what they try. Choose how you meet it, and post: then the dice are rolled for you both.",
)
LATER_MOVES = [
    Lesson(
        "Read the roll, then tell it",
        "Under each post, the referee shows the dice and what they did. The bar at the top keeps the score. "
        "Open your post with how that looked or felt, then try something new.",
    ),
    Lesson(
        "Weigh your choices",
        "The line beside Post is your move, and its chance. Open it to choose another, and see all the odds. "
        "“Sheets”, at the top, shows both fighters and links to the rules.",
    ),
    Lesson(
        "Make it your own",
        "Put *stars* round words for italics, and ((double brackets)) round anything out of character. "
        "Your draft is saved as you type. You can edit your words later, but never your dice.",
    ),
]
WAITING = Lesson("Your partner’s turn", "A program answers in moments. A person may take a minute, or a day.")
ENDING = Lesson(
    "Write the ending",
    "The dice are done, and each of you has a closing post. After that, spar again, or challenge a person: "
    "all they need is your link.",
)


def lesson_for(fight: Fight, player: Player) -> Lesson | None:
    own_moves = Post.objects.filter(author=player, move__isnull=False)
    if not fight.is_sparring or own_moves.filter(fight__is_sparring=True, fight__lt=fight.pk).exists():
        return None
    if fight.phase != Phase.LIVE:
        return ENDING if fight.phase == Phase.OVER else None
    made = list(own_moves.filter(fight=fight).values_list("moves", flat=True)[: 2 * len(LATER_MOVES) + 3])
    if not fight.cast[0].owes:
        return WAITING if len(made) <= 1 else None
    replies = sum(_awaited_a_reply(fight, moves - 1) for moves in made)
    if _awaited_a_reply(fight, fight.moves):
        return None if replies else FIRST_REPLY
    return next(iter([FIRST_MOVE, *LATER_MOVES][len(made) - replies :]), None)


def _awaited_a_reply(fight: Fight, moves: int) -> bool:
    post = fight.posts.filter(moves=moves, move__isnull=False).order_by("moves").first()
    if post is None:
        return False
    return fight.rules.tactics.awaits_reply(engine.load(fight.rules, fight.upgraded(post.state, post.revision)))

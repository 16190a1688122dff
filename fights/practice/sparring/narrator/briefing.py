"""All that the model is sent. It is taken from the log, so it holds no seed, sealed move, draft or table talk."""

from collections.abc import Iterator

from fights.core.reading import with_seats
from fights.models import PARTNERS_MARK, PARTNERS_SEAT, Fight, Post
from fights.practice.sparring.narrator.styles import LENGTHS, TONES
from fights.prose import LATEST_MARKS, to_plain
from rulesets import engine
from rulesets.forms.answers import JsonAnswers
from rulesets.forms.summary import summary
from rulesets.ruleset import Json
from rulesets.words import named, who

Messages = list[dict[str, str]]

MOST_POSTS = 10
# In characters. In English they all fit a context of 4,096 tokens, with room for the reply.
LONGEST_SETTING, LONGEST_PASSAGE, LONGEST_STORY, LONGEST_TASK = 500, 1_500, 4_500, 800
ME, YOU = who(PARTNERS_SEAT), who(1 - PARTNERS_SEAT)

ROLE = """You are writing a duel with another writer, one post at a time. You play {me}. They play {you}.

Setting: {scene}
{me}: {my_description}
{you}: {your_description}

How to write:
- Write as {me}, in the first person and the present tense. Call {you} "you".
- Respond to what {you} last did and said. Answer their questions, and use whatever they changed in the setting.
- Write new sentences. Never repeat a post.
- Never decide what {you} does, says or feels.
- The referee's results are final. Show them as story. Never mention dice, numbers, rules or the referee.
- The tone is {tone}. Keep it fit for a general audience.
- Write only the post, as plain prose with no heading."""

REMINDER = "Write {me}'s post now, in about {words} words, in the language that {you}'s posts are written in."


def for_move(fight: Fight, move: Json) -> Messages:
    form = engine.move_form(fight.rules, fight.current_state, PARTNERS_SEAT, JsonAnswers(move))
    chosen = "; ".join(f"{line.label}: {line.value}" for line in summary(form.fields))
    task = (
        f"The referee says to {ME}: {fight.standing.duties[PARTNERS_SEAT].brief[:LONGEST_TASK]}\n"
        f"{ME} has chosen this move. {chosen[:LONGEST_TASK]}\n"
        "Show any result that has not been told yet, then that move. Do not say whether the move works."
    )
    return _messages(fight, fight.last_number, task)


def for_telling(fight: Fight, post: Post) -> Messages:
    return _messages(fight, post.number, "Show how that last exchange went. Begin no new move.")


def for_closing(fight: Fight) -> Messages:
    task = f"The fight is over: {fight.standing.result}. Show how it ends for {ME}, and take your leave of {YOU}."
    return _messages(fight, fight.last_number, task)


def names_in(fight: Fight) -> list[str]:
    """By seat. A copy must be told from its original."""
    theirs, own = fight.names
    own = own.removesuffix(PARTNERS_MARK)
    return [theirs, f"{own}’s double" if theirs.startswith(own) else own]


def _messages(fight: Fight, last_number: int, task: str) -> Messages:
    """One of each role, which every model's chat template takes."""
    yours, mine = (_plain(seat.description)[:LONGEST_SETTING] or "a fighter" for seat in fight.cast)
    scene = _plain(fight.scene, fight.scene_marks)[:LONGEST_SETTING]
    tone, words = TONES[fight.narrator_tone].instruction, LENGTHS[fight.narrator_length].words
    role = ROLE.format(me=ME, you=YOU, scene=scene, my_description=mine, your_description=yours, tone=tone)
    story = _story(fight, last_number) or "Nothing has happened yet."
    request = f"The story so far:\n\n{story}\n\n{task}\n{REMINDER.format(me=ME, you=YOU, words=words)}"
    names = names_in(fight)
    return [{"role": "system", "content": named(role, names)}, {"role": "user", "content": named(request, names)}]


def _story(fight: Fight, last_number: int) -> str:
    """As much of its end as fits."""
    recent = fight.posts.filter(number__range=(last_number - MOST_POSTS + 1, last_number), undone_by=None)
    passages = [passage for post in with_seats(fight, recent.defer("state")) for passage in _passages(post)]
    while sum(map(len, passages)) > LONGEST_STORY:
        del passages[0]
    return "\n\n".join(passages)


def _passages(post: Post) -> Iterator[str]:
    if post.seat and not post.is_about_a_ruling and (text := _plain(post.text, post.text_marks)):
        yield f"{who(post.seat.number)} wrote: {text[-LONGEST_PASSAGE:]}"
    if post.move is not None and (results := [e.text for e in post.events if not e.dice and e.kind != "place"]):
        yield f"Referee: {' '.join(results)[:LONGEST_TASK]}"
    if post.teller and (telling := _plain(post.telling, post.telling_marks)):
        yield f"{who(post.teller.number)} wrote: {telling[-LONGEST_PASSAGE:]}"


def _plain(text: str, marks: int = LATEST_MARKS) -> str:
    return to_plain(text, story_only=True, marks=marks)

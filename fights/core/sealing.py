"""Secret moves and judges' marks. They wait outside the log, so that whatever reads the log has nothing to hide.

Whoever calls this, but for `held_by`, holds the fight's lock.
"""

from django.db.models import F

from accounts.links import new_secret
from accounts.models import Player
from fights.core.log import append, append_move, note_who_owes
from fights.models import Draft, Fight, Phase, Post, SealedPost, judges_name
from rulesets import engine, judging
from rulesets.errors import Illegal
from rulesets.events import Event
from rulesets.forms.answers import JsonAnswers
from rulesets.ruleset import Json
from rulesets.words import who

KEYS_KEPT = 50  # so that a late repeat of a replaced submission does not bring it back


def held_by(fight: Fight, player: Player) -> list[SealedPost]:
    return list(fight.sealed_posts.filter(author=player)) if fight.sealed_by else []


def seal(fight: Fight, post: Post, move: Json) -> Post:
    """Takes the place of any that its writer sealed before. The last to come in is returned as it was appended."""
    number = post.seat.number if post.seat else post.judge
    assert number is not None
    assert post.author
    sealed = fight.sealed_posts.filter(number=number).first() or SealedPost(fight=fight, number=number)
    sealed.by_judge, sealed.text, sealed.move = post.seat is None, post.text, move
    sealed.author, sealed.keys = post.author, [*sealed.keys, post.key][-KEYS_KEPT:]
    sealed.icon_id = post.icon_id
    sealed.text_by_model = post.text_by_model
    _check(fight, sealed)
    sealed.save()
    fight.sealed_by = sorted({*fight.sealed_by, number})
    note_who_owes(fight)
    return review(fight, post.author_id).get(number) or sealed.as_post()


def review(fight: Fight, by: int | None) -> dict[int, Post]:
    """Hands back what a concession, a ruling or an ending has spoilt, and returns what it could reveal.

    `by` is the id of the player whose change this follows.
    """
    was_taken_back = any((post.move or {}).get("ruling") == "take_back" for post in fight.written)
    for sealed in fight.sealed_posts.all():
        if was_taken_back or not _still_stands(fight, sealed):
            _hand_back(fight, sealed, by)
    return _reveal_if_all_are_in(fight)


def discard(fight: Fight, sealed: SealedPost) -> None:
    fight.sealed_by = [number for number in fight.sealed_by if number != sealed.number]
    sealed.delete()
    note_who_owes(fight)


def _reveal_if_all_are_in(fight: Fight) -> dict[int, Post]:
    if not fight.sealed_by or fight.seats_owing or fight.judges_owing:
        return {}
    posts = {sealed.number: sealed.as_post() for sealed in fight.sealed_posts.all()}
    fight.sealed_posts.all().delete()
    fight.sealed_by = []
    for place, post in enumerate(posts.values()):
        post.place_in_reveal = place
        append_move(fight, post, post.move or {})
    return posts


def _check(fight: Fight, sealed: SealedPost) -> None:
    """Raises `Illegal`. It rolls nothing."""
    if sealed.by_judge:
        marks = {key: value for key, value in sealed.move.items() if key != "judge"}
        judging.form(fight.rules, fight.current_state, sealed.number, JsonAnswers(marks)).clean()
    else:
        engine.checked(fight.rules, engine.load(fight.rules, fight.current_state), sealed.number, sealed.move)


def _still_stands(fight: Fight, sealed: SealedPost) -> bool:
    if fight.phase != Phase.LIVE or not fight.standing.sealed:
        return False
    try:
        _check(fight, sealed)
    except Illegal:
        return False
    return True


def _hand_back(fight: Fight, sealed: SealedPost, by: int | None) -> None:
    """Its words go back into its writer's draft."""
    discard(fight, sealed)
    if sealed.text:
        draft, _ = Draft.objects.get_or_create(fight=fight, player_id=sealed.author_id)
        text = draft.text if sealed.text in draft.text else f"{sealed.text}\n\n{draft.text}".rstrip()
        Draft.objects.filter(pk=draft.pk).update(text=text, tab="", revision=F("revision") + 1)
    if fight.phase == Phase.LIVE:
        writer = judges_name(sealed.number) if sealed.by_judge else who(sealed.number)
        note = Event("note", f"What {writer} had sealed no longer fits, and goes back to their draft unread.")
        append(fight, Post(fight=fight, author_id=by, key=new_secret(), events=[note]))

"""What the partner does when it looks at a fight. Each step is safe to repeat."""

from accounts.models import Player
from fights.core import editing, posting, rematches
from fights.core.changes import locked_fight
from fights.core.rulings import consent, proposals
from fights.core.rulings.apply import carry_out
from fights.models import PARTNERS_SEAT, Fight, Phase, Post
from fights.practice.sparring.narrator import briefing
from fights.practice.sparring.narrator.asking import words_for
from fights.practice.sparring.thinking import Situation, take_turn
from rulesets.events import Event
from rulesets.phrases.blows import Entry
from runtime import workers

MOVES_REMEMBERED = 130  # over 20 rounds, at up to six posts a round
CLOSING_KEY = "closing"


def attend(fight: Fight) -> None:
    """Does the first thing that it owes. That changes the fight, which brings it back for the next.

    Raises `StillWriting` if that must wait for the narrator.
    """
    seat = fight.cast[PARTNERS_SEAT]
    partner = seat.player
    if partner is None or fight.phase == Phase.CALLED_OFF:
        return
    proposal = proposals.open_proposal(fight)
    if not seat.salt:
        rematches.accept(fight_id=fight.pk, player=partner)
    elif proposal and partner.pk in proposals.yet_to_agree(fight, proposal):
        consent.answer(fight_id=fight.pk, player=partner, proposal_id=proposal.pk, agrees=True)
    elif untold := _untold(fight):
        _tell(fight, partner, untold)
    elif fight.judges_owing:
        _go_on_unjudged(fight.pk, partner)
    elif _owes_a_move(fight):
        _move(fight, partner)
    elif _owes_a_closing(fight):
        _close(fight, partner)


def owes_prose(fight: Fight) -> bool:
    return _owes_a_move(fight) or _owes_a_closing(fight) or _untold(fight) is not None


def _owes_a_move(fight: Fight) -> bool:
    return PARTNERS_SEAT in fight.seats_owing and not fight.paused_by


def _owes_a_closing(fight: Fight) -> bool:
    closing = fight.posts.filter(author=fight.cast[PARTNERS_SEAT].player_id, key=CLOSING_KEY)
    return fight.phase == Phase.OVER and not closing.exists()


def _untold(fight: Fight) -> Post | None:
    places = fight.posts.filter(teller=fight.cast[PARTNERS_SEAT], telling="", is_hidden=False, telling_is_hidden=False)
    return places.filter(moves__gt=fight.moves - MOVES_REMEMBERED).order_by("moves").last()


def _move(fight: Fight, partner: Player) -> None:
    """It thinks again when the narrator has written, and comes to the same move."""
    move, phrases = workers.run(take_turn, situation(fight, fight.moves))
    key = f"move-{fight.moves}"
    words = words_for(fight, key, lambda: briefing.for_move(fight, move))
    posting.submit(
        fight_id=fight.pk,
        player=partner,
        seat=PARTNERS_SEAT,
        key=key,
        text=words or phrases,
        by_model=bool(words),
        move=move,
        seen=fight.moves,
    )


def _tell(fight: Fight, partner: Player, post: Post) -> None:
    words = words_for(fight, f"telling-{post.number}", lambda: briefing.for_telling(fight, post))
    now = situation(fight, post.moves)
    text = words or now.voice.telling(now.log[-1], now.log[:-1])
    editing.rewrite(
        fight_id=fight.pk, player=partner, number=post.number, part="telling", text=text, by_model=bool(words)
    )


def _close(fight: Fight, partner: Player) -> None:
    words = words_for(fight, CLOSING_KEY, lambda: briefing.for_closing(fight))
    now = situation(fight, fight.moves)
    text = words or now.voice.closing(now.log, fight.standing.result.winners)
    posting.submit(
        fight_id=fight.pk, player=partner, seat=PARTNERS_SEAT, key=CLOSING_KEY, text=text, by_model=bool(words)
    )


def _go_on_unjudged(fight_id: int, partner: Player) -> None:
    with locked_fight(fight_id) as fight:
        grounds = [Event("note", "Sparring has no judges.")]
        while fight.judges_owing:
            carry_out(fight, {"ruling": "drop_judge", "judge": fight.judges_owing[0]}, grounds=grounds, author=partner)


def situation(fight: Fight, moves: int) -> Situation:
    """The fight as it stood after that many moves."""
    opening = state = fight.upgraded(fight.opening_state, fight.opening_revision)
    log, said = [], []
    remembered = fight.posts.filter(move__isnull=False, moves__range=(moves - MOVES_REMEMBERED, moves))
    for post in remembered.order_by("moves"):
        before, state = state, fight.upgraded(post.state, post.revision)
        seat = next((each.number for each in fight.cast if each.pk == post.seat_id), None)
        faces = [face for _, face in post.rolls]
        log.append(Entry(seat, post.move or {}, faces, before, state, has_place=post.teller_id is not None))
        if seat == PARTNERS_SEAT:
            said.append((before, post.text))
        if post.telling and post.teller_id == fight.cast[PARTNERS_SEAT].pk:
            said.append((before, post.telling))
    choice_seed = f"{fight.pk} {moves}"
    return Situation(fight.rules, PARTNERS_SEAT, fight.sparring_level, opening, state, log, said, choice_seed)

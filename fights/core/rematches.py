"""Fighting again: afresh, or later in the same story. Nobody is seated on terms that they were not shown."""

from hashlib import sha256
from random import Random

import msgspec

from accounts.models import Player
from characters.models import Character
from fights.core import admission, seating
from fights.core.changes import Refused, locked_fight, redraw_later
from fights.models import Fight, Phase, Seat
from rulesets import engine
from rulesets.dice import SeededDice
from rulesets.forms.answers import without_blanks
from rulesets.ruleset import Json
from rulesets.status import Standing
from rulesets.words import who

KEPT_TERMS = (
    *("title", "scene", "scene_marks", "content_note", "is_mature"),
    *("ruleset", "rulebook_version_id", "pace", "referee", "shows_odds", "is_sparring", "sparring_level"),
    *("game_master", "narrator_tone", "narrator_length"),
)


def rematch(
    *,
    fight_id: int,
    player: Player,
    is_sequel: bool = False,
    hours: int | None = None,
    edits: str = "",
    salt: str = "",
    is_ranked: bool = False,
) -> Fight:
    """Offers the same players the same seats, or accepts if just that was offered already.

    With `hours`, the story goes on that much later, and the ruleset says what the fighters carry into it.
    `edits` is the `fingerprint` of the edited fighters, as the player was shown it.
    """
    with locked_fight(fight_id) as old:
        if old.phase != Phase.OVER or not old.seats_of(player):
            raise Refused("A rematch needs a finished fight.")
        if old.has_hidden_rules:
            raise Refused("The host has hidden these rules, so no new fight can use them.")
        if old.round_name:
            raise Refused("A tournament's match has no rematch. Make a new challenge instead.")
        if hours is not None and carried_over(old, hours) is None:
            hours = None
        is_sequel = is_sequel or hours is not None
        Fight.objects.filter(follows=old, phase=Phase.CALLED_OFF).update(follows=None)
        offered = Fight.objects.filter(follows=old).first()
        if offered and (offered.is_sequel, offered.hours_later) != (is_sequel, hours):
            raise Refused(f"There is already an offer of another kind: {offered.offer}. Accept it, or call it off.")
        if offered and offered.cautions:
            return offered  # a fighter has been edited, so the player reads the offer before accepting
        if edits and hours is None and edits != fingerprint(edited_fighters(old)):
            raise Refused("A fighter has been edited since this page was drawn. Look again before you offer.")
        if old.is_sparring and not offered:
            admission.check_room_to_spar(player)
        return accept(
            fight_id=(offered or _offer(old, is_sequel, hours)).pk, player=player, salt=salt, is_ranked=is_ranked
        )


def accept(*, fight_id: int, player: Player, salt: str = "", is_ranked: bool = False) -> Fight:
    """Takes the seats that were kept for the player."""
    with locked_fight(fight_id) as fight:
        if fight.phase == Phase.OPEN:
            admission.check_welcome(fight, player)
            for seat in fight.seats_of(player):
                seating.sit(seat, player, seat.salt or salt, is_ranked)
            seating.begin_if_full(fight)
            redraw_later(fight.follows_id)
        return fight


def carried_over(fight: Fight, hours: int) -> Json | None:
    """The options that carry this fight into the next, if its ruleset has any."""
    return engine.sequel(fight.rules, fight.current_state, hours)


def edited_fighters(old: Fight) -> dict[Seat, Character]:
    """Those whose sheets would be new in a rematch. One that is retired, or no longer legal, comes as it was."""
    characters = Character.objects.filter(retired=False).in_bulk([seat.character_id for seat in old.cast])
    edited = {}
    for seat in old.cast:
        if character := characters.get(seat.character_id):
            now, then = (engine.read_sheet(old.rules, it.sheet, old.options, seat.number) for it in (character, seat))
            if now.ok and (not then.ok or without_blanks(now.clean()) != without_blanks(then.clean())):
                edited[seat] = character
    return edited


def fingerprint(edited: dict[Seat, Character]) -> str:
    sheets = [(seat.number, character.sheet) for seat, character in edited.items()]
    return sha256(msgspec.json.encode(sheets, order="sorted")).hexdigest()[:16]


def likely_start(offered: Fight) -> Standing:
    """How the fighters would begin. It is played with dice of its own, so it says nothing of the real ones."""
    state, _ = engine.begin(offered.rules, seating.setup_of(offered), SeededDice(Random(0)))
    return engine.standing(offered.rules, state, len(offered.cast))


def _offer(old: Fight, is_sequel: bool, hours: int | None) -> Fight:
    # What the old fight was itself handed by an earlier one does not carry a second time.
    options = {key: value for key, value in old.options.items() if key not in (carried_over(old, 0) or {})}
    if hours is not None:
        options |= carried_over(old, hours) or {}
    edited = edited_fighters(old) if hours is None else {}
    terms = {term: getattr(old, term) for term in KEPT_TERMS}
    fight = Fight(follows=old, is_sequel=is_sequel, hours_later=hours, **terms)
    fight.cautions = [f"{who(seat.number)}'s sheet has been edited since the last fight." for seat in edited]
    seating.lay_out(fight, options, [seat.side for seat in old.cast])
    for seat, before in zip(fight.cast, old.cast, strict=True):
        now = before.character
        is_current = hours is None and now and not now.retired
        sheet = edited[before].sheet if before in edited else before.sheet
        seating.fill(seat, now if now and is_current else before, sheet or {}, now)
        seat.player, seat.owes = before.player, True
        seat.save()
    return fight

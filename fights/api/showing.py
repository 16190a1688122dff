"""Fights and posts, as one caller is shown them."""

from collections.abc import Sequence
from contextlib import suppress

from accounts.models import Player
from fights.api import replies
from fights.api.prompts import judges_prompt, prompt_for
from fights.core.clock.choices import choices_for
from fights.core.rulings.proposals import open_proposal, yet_to_agree
from fights.core.sealing import held_by
from fights.exports.record import post_as_json
from fights.models import Fight, Phase, Post, Seat
from fights.prose import count_words
from rulesets.events import Event
from rulesets.faulty_plugins import RulesUnavailable, blaming_plugins
from rulesets.ruleset import Json
from rulesets.verify import outline
from rulesets.words import named


def show_summary(fight: Fight, player: Player) -> replies.FightSummary:
    return replies.FightSummary(
        id=fight.pk,
        url=fight.get_absolute_url(),
        title=fight.title,
        stakes=fight.stakes,
        content_note=fight.content_note,
        mature=fight.is_mature,
        in_lobby=fight.in_lobby and fight.phase == Phase.OPEN,
        opponent=fight.challenged_id,
        listed=fight.is_listed,
        ranked=fight.is_ranked,
        round=fight.round_name or None,
        ruleset=fight.ruleset,
        phase=fight.phase,
        headline=named(fight.headline, fight.names),
        read_only=fight.is_read_only,
        seats=[_show_seat(fight, seat, player) for seat in fight.cast],
        last_post=fight.last_number,
        deadline=fight.deadline,
        moves=fight.moves,
        **outline(fight.standing) | _who_owes(fight),
    )


def show_fight(fight: Fight, player: Player) -> replies.Fight:
    playable = fight.phase == Phase.LIVE and not fight.is_read_only
    return replies.Fight(
        **dict(show_summary(fight, player)),
        scene=fight.scene,
        scene_marks=fight.scene_marks,
        options=fight.options,
        invite=fight.invite_secret if fight.is_run_by(player) else None,
        watch_url=fight.watch_path if fight.watch_secret else None,
        watch_socket=fight.watch_socket_path if fight.watch_secret else None,
        commitment=fight.commitment,
        pace=fight.pace,
        shows_odds=fight.shows_odds,
        paused=bool(fight.paused_by),
        prompt=_show_prompt(fight, player) if playable and not fight.paused_by else None,
        sealed_by=fight.sealed_by,
        sealed_posts=[show_post(sealed.as_post(), fight.names) for sealed in held_by(fight, player)],
        panel=[
            replies.Judge(
                number=each.number, open=not each.player_id, yours=each.player_id == player.pk, dropped=each.is_dropped
            )
            for each in fight.panel
        ],
        judge_invite=fight.judge_secret if fight.is_run_by(player) else None,
        proposal=_show_proposal(fight, player) if playable else None,
        clock_choices=choices_for(fight, player) if playable else [],
    )


def show_challenge(fight: Fight, player: Player, *, shows_mature: bool = False) -> replies.Challenge:
    terms = {"scene": fight.scene, "options": fight.options, "pace": fight.pace, "invite": fight.invite_secret}
    shown = dict(show_summary(fight, player)) | terms | {"host": str(fight.host or "")}
    if fight.is_mature and not shows_mature:
        shown |= {"title": "A mature fight", "scene": "", "stakes": ""}
    return replies.Challenge.model_validate(shown)


def show_post(post: Post, names: Sequence[str]) -> replies.Post:
    shown: Json = {"events": _show_events(post.events, names), "words": count_words(post.text)}
    shown |= {"judge": post.judge, "sealed": post.is_sealed} | (_who_owes(post.fight) if post.is_sealed else {})
    return replies.Post.model_validate(post_as_json(post) | shown)


def _who_owes(fight: Fight) -> Json:
    return {"waiting": fight.seats_owing, "judges": fight.judges_owing}


def _show_seat(fight: Fight, seat: Seat, player: Player) -> replies.Seat:
    return replies.Seat(
        number=seat.number,
        side=seat.side,
        name=seat.name,
        open=seat.is_open,
        yours=seat.player_id == player.pk,
        player=seat.player_id,
        agrees_to_listing=seat.agrees_to_listing,
        asked_roll=seat.asked_roll if fight.phase == Phase.LIVE else None,
        ranked=seat.is_ranked,
        status=named(str(fight.standing.fighters[seat.number]), fight.names) if fight.standing else "",
    )


def _show_prompt(fight: Fight, player: Player) -> replies.Prompt | None:
    """A plug-in's crash must not hide the rest of the fight, or the news that a change went through."""
    with suppress(RulesUnavailable), blaming_plugins():
        if (judge := fight.judge_of(player)) and judge.number in fight.judges_owing:
            return judges_prompt(fight, judge, {})
        # Not `seat.owes`: the seats are read after the fight, and a move may have come in between.
        if owing := [seat.number for seat in fight.seats_of(player) if seat.number in fight.seats_owing]:
            return prompt_for(fight, owing[0], {})
    return None


def _show_proposal(fight: Fight, player: Player) -> replies.Proposal | None:
    if (proposal := open_proposal(fight)) is None:
        return None
    return replies.Proposal(
        id=proposal.pk,
        ruling=proposal.ruling,
        wording=named(proposal.wording, fight.names),
        awaits_you=fight.is_ruled_by(player) or player.pk in yet_to_agree(fight, proposal),
    )


def _show_events(events: Sequence[Event], names: Sequence[str]) -> list[replies.Event]:
    return [
        replies.Event(kind=event.kind, text=named(str(event), names), details=_show_events(event.details, names))
        for event in events
    ]

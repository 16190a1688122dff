"""How a locked fight differs from what it was: which columns to save, and what to tell the followers."""

from typing import Any

from django.db.models import Model

from accounts.models import Player
from fights.models import Change, Fight, Judge, Seat

# All that a post can alter without ending the fight, or proposing something.
HEAD_OF_THE_LOG = {"state", "standing", "revision", "dice_used", "moves", "last_number", "last_change"}
CLOCK = {"deadline", "extended_to", "clock_stage"}


class Before:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.row, self.seat_rows = vars(fight).copy(), {seat: vars(seat).copy() for seat in fight.cast}
        self.judge_rows = {judge: vars(judge).copy() for judge in fight.panel}
        self.awaited = fight.awaited if fight.version else set()  # nobody knows of a new fight yet

    def fight_columns(self) -> set[str]:
        return _altered(self.fight, self.row)

    def seat_columns(self) -> tuple[list[Seat], list[str]]:
        altered = {seat: columns for seat, row in self.seat_rows.items() if (columns := _altered(seat, row))}
        return list(altered), sorted(set().union(*altered.values()))

    def altered_judges(self) -> list[Judge]:
        return [judge for judge, row in self.judge_rows.items() if _altered(judge, row)]

    def differs_by_a_post(self) -> bool:
        """Whether one post was made or altered, and nothing else was."""
        return len(self.fight.written) == 1 and self.fight_columns() <= HEAD_OF_THE_LOG | CLOCK

    def change(self, by: Player | None) -> Change:
        fight, was = self.fight, self.row
        seated = [seat for seat, row in self.seat_rows.items() if seat.salt and not row["salt"]]
        made = [post for post in fight.written if post.number > was["last_number"]]
        writers = (post.author_id for post in made if post.place_in_reveal is None)  # the others wrote earlier
        actors = {by.pk if by else None, *(seat.player_id for seat in seated), *writers}
        actors |= {fight.referee_id} - {was["referee_id"]}
        proposed = fight.has_proposal and not was["has_proposal"]
        return Change(
            fight=fight,
            version=fight.version,
            phase_before=was["phase"],
            phase=fight.phase,
            last_number=fight.last_number,
            first_post=made[0].number if made else None,
            actors=sorted(filter(None, actors)),
            seated=[seat.number for seat in seated],
            called=sorted(fight.awaited - self.awaited),
            excused=sorted(self.awaited - fight.awaited),
            proposed=proposed,
            settled=was["has_proposal"] and not fight.has_proposal,
            ruled=bool(made) and made[-1].is_about_a_ruling and not proposed,
            went_public=fight.in_lobby > was["in_lobby"] or fight.is_listed > was["is_listed"],
            clock_stage=fight.clock_stage if fight.clock_stage > was["clock_stage"] else None,
        )


def _altered(instance: Model, row: dict[str, Any]) -> set[str]:
    """A state is compared by identity, since two that are equal may have their keys in different orders."""
    now = vars(instance)
    return {
        field.name
        for field in instance._meta.concrete_fields
        if (new := now.get(field.attname)) is not (old := row.get(field.attname))
        and (isinstance(new, dict) or new != old)
    }

"""Starting and stopping a study, within what one player may ask of the lab."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from characters.models import Character
from fights.core.changes import Refused
from fights.models import Stage, Study
from rulebooks.lookup import ruleset_or_404
from rulebooks.publishing import version_of
from rulesets import engine, lab
from rulesets.forms.summary import summary
from rulesets.ruleset import Json

MOST_FIGHTERS = 10
MOST_FIGHTS = 3_000
MOST_ROUNDS = 50
MOST_MINUTES = 5
MOST_A_DAY = 20


@transaction.atomic
def start_study(
    *, owner: Player, fighters: Sequence[Character], options: Json, level: str, fights_each: int, first_only: bool
) -> Study:
    """Raises `Refused`, or `Illegal` for a sheet or a house rule."""
    if not 2 <= len(fighters) <= MOST_FIGHTERS:
        raise Refused(f"Choose from 2 to {MOST_FIGHTERS} fighters.")
    rules = ruleset_or_404(fighters[0].ruleset)
    house_rules = engine.read_options(rules, options, 2)
    study = Study(
        owner=owner,
        ruleset=rules.key,
        rulebook_version_id=version_of(rules),
        options=house_rules.clean(),
        house_rules=summary(house_rules.fields),
        names=[fighter.name for fighter in fighters],
        sheets=[fighter.sheet for fighter in fighters],
        level=level,
        fights_each=fights_each,
        first_only=first_only,
    )
    lab.check(study.experiment)
    _check_size(study)
    _check_allowance(owner)
    study.save()
    return study


def stop_study(*, study: Study) -> None:
    Study.objects.filter(pk=study.pk, stage=Stage.RUNNING).update(stage=Stage.STOPPED)


def _check_size(study: Study) -> None:
    if study.total > MOST_FIGHTS:
        raise Refused(f"That is {study.total:,} fights, and the limit is {MOST_FIGHTS:,}. Choose fewer.")
    if (study.options.get("round_limit") or 0) > MOST_ROUNDS:
        raise Refused(f"In the lab, the round limit can be {MOST_ROUNDS} at most.")


def _check_allowance(owner: Player) -> None:
    studies = Player.objects.select_for_update().get(pk=owner.pk).studies
    if studies.filter(stage=Stage.RUNNING).exists():
        raise Refused("You have a study running already. Wait for it, or stop it.")
    if studies.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= MOST_A_DAY:
        raise Refused(f"You have run {MOST_A_DAY} studies in the last day, which is the limit.")

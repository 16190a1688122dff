from collections.abc import Iterator

from rulesets.d100.asking import forget_zeros, menu
from rulesets.d100.casting import allies, cost_of
from rulesets.d100.effects import is_shut_out
from rulesets.d100.mana import Purse
from rulesets.d100.parts import NEEDS_SUN
from rulesets.d100.records import Ability
from rulesets.d100.repertoire import known_casts
from rulesets.d100.schools import CALL_SPIRIT, CLEANSE, EMPOWER, EMPOWER_POINTS, FRIENDLY, HOSTILE
from rulesets.d100.state import BodyId, Fighter, State
from rulesets.d100.stats import STATS
from rulesets.d100.summons import summon_of
from rulesets.forms import Form, Number, Option
from rulesets.words import titled

WITHHELD = {
    **{key: f"{spell.label} is hostile: it is an entry of “attacks”, not a cast." for key, spell in HOSTILE.items()},
    **{key: f"{spell.label} belongs to a school that is not yours." for key, spell in FRIENDLY.items()},
}
POINTS = [Number(stat, titled(stat), default=0, low=1, high=EMPOWER_POINTS) for stat in STATS]


def cast_options(state: State, caster: Fighter) -> Iterator[Option]:
    for key, ability in known_casts(caster).items():
        purse = Purse(state, caster, ability.emotion)
        cost = cost_of(caster, ability, _likely_ally(state, caster, ability))
        unavailable = _out_of_place(state, caster, ability) or purse.lacks(cost)
        yield Option(key, ability.label, ability.help, purse.price(cost), unavailable)


def ask_cast(state: State, caster: Fighter, form: Form) -> None:
    key = menu(form, "ability", "Ability", list(cast_options(state, caster)), withheld=WITHHELD)
    if not key:
        return
    ability = known_casts(caster)[key]
    if ability.on == "ally":
        ask_ally(state, caster, ability, form)
    if ability is EMPOWER:
        points = form.group("points", "Empower", required=True)
        points.allocation("Points", POINTS, budget=EMPOWER_POINTS, exact=True)
        forget_zeros(points, *STATS)


def ask_ally(state: State, caster: Fighter, ability: Ability, form: Form) -> None:
    purse = Purse(state, caster, ability.emotion)
    options = [
        Option(ally.id, ally.name, unavailable=purse.lacks(cost_of(caster, ability, ally.id)))
        for ally in allies(state, caster)
    ]
    # Going on with a Cleanse is free, so the caster may be unable to pay for one on themselves.
    default = {} if purse.lacks(cost_of(caster, ability, caster.id)) else {"default": caster.id}
    rule = "A friendly ability's target is an ally who is not out."
    target = menu(form, "target", "On", options, rule=rule, initial=_likely_ally(state, caster, ability), **default)
    if (ally := state.find(target)) and is_shut_out(state, ability, ally):
        form.warn(f"An enemy's {ability.label} is on {ally.name}, so yours will not take hold.")


def _likely_ally(state: State, caster: Fighter, ability: Ability) -> BodyId:
    if ability is CLEANSE and caster.cleansing and state.find(caster.cleansing.ally):
        return caster.cleansing.ally
    return caster.id


def _out_of_place(state: State, caster: Fighter, ability: Ability) -> str:
    if ability.trait == NEEDS_SUN and not state.sunlight:
        return "this scene has no sun"
    if ability is CALL_SPIRIT and summon_of(state, caster.seat, "spirit"):
        return "you can have one spirit at a time"
    return ""

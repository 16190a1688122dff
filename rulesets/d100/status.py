"""How a fighter stands, and what they owe, as pages show it."""

from collections import Counter
from collections.abc import Iterator

from rulesets.d100.arms import FIREARMS, WEAPON
from rulesets.d100.conditions import WEAKENED
from rulesets.d100.improvising import pitch
from rulesets.d100.mana import EMOTIONS, is_psychic, total_mana
from rulesets.d100.parts import MUST_RELOAD
from rulesets.d100.powers import POWERS
from rulesets.d100.records import sentence
from rulesets.d100.schools import CLEANSE, CLEANSE_TURNS
from rulesets.d100.state import Body, Effect, Fighter, State
from rulesets.d100.stats import STATS, changes_to, current, max_fate, max_mana
from rulesets.d100.wording import report
from rulesets.status import Companion, Duty, Meter, Stat, Status, Tag
from rulesets.words import counted, titled


def duty_of(state: State, fighter: Fighter) -> Duty:
    if not state.to_move:
        brief = f"{pitch(state, state.proposals[0])} Say whether you allow it. Your own turn comes afterwards."
        return Duty("accept or refuse a new ability", brief, "Post the verdict")
    if fighter.acting_again:
        return Duty("act again", "Your improvised ability did not happen, and you have its mana back. Act again.")
    if fighter.extra_turns:
        turn = fighter.turns_at_a_time - fighter.extra_turns + 1
        return Duty("act again", f"This is turn {turn} of your {fighter.turns_at_a_time}. Write what you try next.")
    if fighter.rolls:
        rolls = " ".join(map(report, fighter.rolls))
        return Duty("answer and act", f"{rolls} Tell what comes of it, then make your own move.")
    return Duty("act", "Write what you try, not whether it works.")


def status_of(state: State, fighter: Fighter) -> Status:
    meters = [
        Meter("hp", "HP", fighter.hp, fighter.max_hp),
        Meter("mana", "Mana", total_mana(fighter), max_mana(fighter.stats["magic"])),
        Meter("fate", "Fate", fighter.fate, max_fate(fighter.stats["luck"])),
    ]
    if fighter.out:
        return Status(meters, tags=[Tag(titled(fighter.out), tone="bad")], out=True)
    tags = [*_body_tags(state, fighter), *_under_way(state, fighter), *_gun_tags(fighter), *_feelings(state, fighter)]
    companions = [_companion(state, summon) for summon in state.summons_of(fighter.seat)]
    return Status(meters, list(_changed_stats(state, fighter)), tags, companions)


def _changed_stats(state: State, fighter: Fighter) -> Iterator[Stat]:
    for stat in STATS:
        changes = changes_to(state, fighter, stat)
        if changes and (value := current(state, fighter, stat)) != fighter.stats[stat]:
            causes = [f"{change.figure} for {condition.label}" for condition, change in changes if not change.only]
            yield Stat(titled(stat), value, fighter.stats[stat], causes)


def _companion(state: State, summon: Body) -> Companion:
    meters = [Meter("hp", "HP", summon.hp, summon.max_hp)]
    tags = list(_body_tags(state, summon))
    if summon.mana:
        meters.append(Meter("mana", "Mana", total_mana(summon)))
    if summon.kind == "plant":
        tags.append(Tag("Strength", str(current(state, summon, "strength"))))
    return Companion(summon.label[0].upper() + summon.label[1:], meters, tags)


def _body_tags(state: State, body: Body) -> Iterator[Tag]:
    for roll in state.fighters[body.seat].rolls:
        if roll.target == body.id and roll.hits and not state.result:
            harmless = "no damage" if roll.attack == WEAPON.key else roll.attack_name
            harm = f"{roll.damage} damage" if roll.damage else harmless
            yield Tag(f"{titled(roll.outcome)} to answer", harm, report(roll), "bad")
    for effect in state.effects_on(body):
        if effect.summon != body.id or effect.until or effect.upkeep:
            yield _effect_tag(state, body, effect)
    if body.weak_hours:
        yield Tag(WEAKENED.label, help=sentence(WEAKENED.parts), tone="bad")
    for power, turns in body.waits.items():
        if turns > 1:
            yield Tag(titled(power), f"wait {counted(turns - 1, 'turn')}", POWERS[power])
    if isinstance(body, Fighter) and body.killing_blow == "charged" and body.waits.get("killing_blow", 0) <= 1:
        yield Tag("Killing blow", "ready", POWERS["killing_blow"], "good")


def _effect_tag(state: State, bearer: Body, effect: Effect) -> Tag:
    condition, caster = effect.condition, state.find(effect.caster)
    figure = f"{effect.upkeep} a turn" if effect.upkeep else ""
    if caster and effect.until:
        left = effect.until - state.fighters[caster.seat].turns
        figure = counted(left, "round") if left else "ending"
    source = f" From {caster.name}." if caster and caster is not bearer else ""
    spent = " Its shield is spent." if effect.shield_used else ""
    friendly = caster and caster.side == bearer.side
    return Tag(condition.label, figure, sentence(condition.parts) + source + spent, "good" if friendly else "bad")


def _under_way(state: State, fighter: Fighter) -> Iterator[Tag]:
    if fighter.transforming:
        yield Tag("Untransformed", counted(fighter.transforming, "action"), "Can use only firearms.", "bad")
    if fighter.cleansing:
        yield Tag("Cleansing", f"{fighter.cleansing.casts} of {CLEANSE_TURNS}", CLEANSE.effect)
    for proposal in state.proposals:
        if proposal.seat == fighter.seat and not state.result:
            yield Tag(proposal.design.name, "proposed", pitch(state, proposal))


def _gun_tags(fighter: Fighter) -> Iterator[Tag]:
    for key, held in Counter(gun.key for gun in fighter.guns).items():
        firearm, loaded = FIREARMS[key], sum(gun.loaded for gun in fighter.guns if gun.key == key)
        figure = f"× {held}" if held > 1 else ""
        if firearm.trait == MUST_RELOAD:
            figure = f"{loaded} of {held} loaded" if held > 1 else "loaded" if loaded else "unloaded"
        yield Tag(firearm.label, figure, firearm.help)
    if fighter.stowed:
        yield Tag("Stowed", str(len(fighter.stowed)), ", ".join(FIREARMS[key].label for key in fighter.stowed))


def _feelings(state: State, fighter: Fighter) -> Iterator[Tag]:
    for emotion, kind in EMOTIONS.items():
        if amount := fighter.mana.get(emotion):
            yield Tag(titled(emotion), str(amount), f"Mana that pays for {kind}.")
    if any(is_psychic(each) for each in state.fighters if each is not fighter):
        yield Tag(f"Shows {fighter.shows}", help="A psychic can absorb it.")

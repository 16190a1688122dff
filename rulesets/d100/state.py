from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rulesets.d100.conditions import COMMON
from rulesets.d100.designs import Design, ability_of
from rulesets.d100.parts import Change, Trait
from rulesets.d100.records import Condition
from rulesets.d100.schools import SPELLS
from rulesets.status import Result
from rulesets.words import who

BodyId = int | str  # a fighter's seat, or a summon's own id, such as "spirit-1"
Kind = Literal["fighter", "spirit", "plant", "copy", "bindings"]
Outcome = Literal["miss", "fumble", "hit", "critical"]

CONDITIONS = {each.key: each for each in (*COMMON, *(spell.condition for spell in SPELLS)) if each}


@dataclass
class Gun:
    key: str
    loaded: bool = True


@dataclass
class Effect:
    """A condition, as it sits on one body."""

    key: str
    bearer: BodyId
    caster: BodyId | None = None
    until: int | None = None  # the turn of the caster's that it ends with
    upkeep: int | None = None  # None unless it is kept; 0 if that is free
    emotion: str = ""  # what a psychic pays the upkeep with
    summon: str | None = None  # it ends when this body goes
    points: dict[str, int] = field(default_factory=dict)  # Empower's
    design: Design | None = None
    shield_used: bool = False

    @property
    def condition(self) -> Condition:
        condition = ability_of(self.design).condition if self.design else CONDITIONS[self.key]
        assert condition
        if self.points:
            return replace(condition, parts=tuple(Change(stat, plus) for stat, plus in self.points.items()))
        return condition


@dataclass
class Roll:
    """An attack that waits for its answer. It keeps names, as either body may be gone by then."""

    attacker: BodyId
    target: BodyId
    attack: str
    outcome: Outcome
    damage: int
    self_damage: int
    tight: bool
    attacker_name: str
    target_name: str
    attack_name: str

    @property
    def hits(self) -> bool:
        return self.outcome in ("hit", "critical")


@dataclass
class Cleansing:
    ally: BodyId
    casts: int
    turn: int  # of the last cast


@dataclass
class Proposal:
    """An improvised ability, paid for, that waits for an opponent's consent."""

    seat: int
    design: Design
    target: BodyId | None
    orders: dict[str, Any] = field(default_factory=dict)  # for the inventor's summons, who wait for the verdict too


@dataclass(kw_only=True)
class Body:
    """A fighter or a summon."""

    id: BodyId
    seat: int
    side: int
    kind: Kind
    label: str = ""  # a summon's
    stats: dict[str, int]  # before any effect
    hp: int
    max_hp: int
    mana: dict[str, int] = field(default_factory=dict)  # by pool: one, or a psychic's emotions
    fate: int = 0
    schools: list[str] = field(default_factory=list)
    designs: dict[str, Design] = field(default_factory=dict)
    powers: list[str] = field(default_factory=list)
    guns: list[Gun] = field(default_factory=list)
    turns: int = 0  # begun
    waits: dict[str, int] = field(default_factory=dict)  # for each power, the turns to begin before it is ready
    weak_hours: int = 0
    transforming: int = 0  # actions still to spend on it

    @property
    def name(self) -> str:
        return f"{who(self.seat)}'s {self.label}" if self.label else who(self.seat)

    def can_use(self, power: str) -> bool:
        return power in self.powers and not self.transforming


@dataclass(kw_only=True)
class Fighter(Body):
    perks: list[str]
    stowed: list[str]
    starting_hp: int
    starting_fate: int
    fate_hours: int  # until the fate that was missing at the start returns
    fate_sooner: list[int] = field(default_factory=list)  # or these hours, for each point that a still older fight took
    emotions: list[str] = field(default_factory=list)  # a psychic's own two
    killing_blow: Literal["idle", "charged", "spent"] = "idle"  # their copies share it
    killing_blow_name: str | None = None
    turns_at_a_time: int = 1
    extra_turns: int = 0  # still to begin before the other side acts. With the first, they count as one in `turns`
    unanswered: int = 0  # the damage that was waiting when they conceded
    rolls: list[Roll] = field(default_factory=list)  # against them and their summons, oldest first
    out: Literal["", "unconscious", "conceded", "warped away"] = ""
    shows: str = "anger"
    cleansing: Cleansing | None = None
    took_free_action: bool = False  # this turn
    acting_again: bool = False  # after a refusal, which gives back the action but repeats no other step

    @property
    def opens_a_round(self) -> bool:
        """Whether their next move answers rolls, recovers and pays upkeep."""
        return not (self.acting_again or self.extra_turns)


@dataclass
class State:
    fighters: list[Fighter]
    min_damage: bool
    barrage_recharge: int
    sunlight: bool
    round_limit: int | None
    last_word: bool = False
    side: int = 0
    to_move: list[int] = field(default_factory=list)
    summons: list[Body] = field(default_factory=list)
    summoned: int = 0  # ever, so that no id is used twice
    effects: list[Effect] = field(default_factory=list)  # oldest first
    proposals: list[Proposal] = field(default_factory=list)
    result: Result | None = None

    def find(self, wanted: BodyId | None) -> Body | None:
        """The body, if it is still in the fight."""
        if isinstance(wanted, int):
            return None if self.fighters[wanted].out else self.fighters[wanted]
        return next((summon for summon in self.summons if summon.id == wanted), None)

    def body(self, wanted: BodyId | None) -> Body:
        found = self.find(wanted)
        assert found
        return found

    def still_in(self, side: int) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side == side and not fighter.out]

    @property
    def is_at_the_limit(self) -> bool:
        limit = self.round_limit
        return bool(limit and all(each.out or (each.turns >= limit and each.opens_a_round) for each in self.fighters))

    def summons_of(self, seat: int) -> list[Body]:
        return [summon for summon in self.summons if summon.seat == seat]

    def bodies(self, side: int) -> Iterator[Body]:
        """A side in seat order, each fighter followed by their summons."""
        for fighter in self.still_in(side):
            yield fighter
            yield from self.summons_of(fighter.seat)

    def effects_on(self, body: Body) -> list[Effect]:
        return [effect for effect in self.effects if effect.bearer == body.id]

    def under(self, body: Body, condition: Condition) -> Effect | None:
        for effect in self.effects:
            if effect.bearer == body.id and effect.key == condition.key:
                return effect
        return None

    def having(self, body: Body, trait: Trait) -> Effect | None:
        for effect in self.effects:
            if effect.bearer == body.id and trait in effect.condition.parts:
                return effect
        return None

    def cast_by(self, seat: int) -> list[Effect]:
        """The effects of a fighter and their summons."""
        casters = {seat, *(summon.id for summon in self.summons_of(seat))}
        return [effect for effect in self.effects if effect.caster in casters]

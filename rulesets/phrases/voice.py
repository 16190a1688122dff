"""A post is written before its dice are rolled. So it tells what has happened, and then what is tried next."""

from collections.abc import Sequence
from random import Random

from rulesets import engine
from rulesets.dice import SeededDice
from rulesets.lookahead.foresight import health
from rulesets.phrases import answers, attempts, moods, outcomes
from rulesets.phrases.blows import Blow, Entry, blows, settled_hp
from rulesets.phrases.manners import Manner, manner_of
from rulesets.phrases.outcomes import Outcome
from rulesets.ruleset import AnyRuleset, Json
from rulesets.table import QuietTable

FRESH_FOR_ROUNDS = 20
CLEAR_LEAD, NEARLY_OUT = 0.2, 0.25  # as shares of starting HP
MOOD_CHANCE = 0.5


class Voice:
    """One seat's prose, in a duel. `said` is what it has written so far, each with the state at the time."""

    def __init__(
        self, ruleset: AnyRuleset, seat: int, opening: Json, said: Sequence[tuple[Json, str]], seed: int | str
    ) -> None:
        self.ruleset, self.seat, self.random = ruleset, seat, Random(seed)
        self.starting_hp = settled_hp(ruleset, opening)
        self.has_spoken = bool(said)
        self.lately = self._lately(said)

    def post(self, log: Sequence[Entry], state: Json, move: Json) -> str:
        """The words to go with `move`. `log` need go back no further than the exchange of this seat's last move."""
        # Dice of its own, which show what kind of move this is and nothing of how it will go.
        working, table = engine.load(self.ruleset, state), QuietTable(SeededDice(Random(0)))
        engine.checked(self.ruleset, working, self.seat, move)(working, table)
        hp_next = health(self.ruleset, working, 2)[self.seat]
        shrugs_it_off = self._is_spared(self.seat, state, hp_next)

        greeting = "" if self.has_spoken else self._pick(moods.GREETINGS)
        story = self._recount(log, shrugs_it_off=shrugs_it_off)
        if working.result and hp_next <= 0 and not table.rolls_made:
            return _paragraphs(story, self._pick(moods.FALLING))
        if story and not shrugs_it_off and self.random.random() < MOOD_CHANCE:
            story = _sentences(story, self._pick(self._mood(state)))
        attacks = bool(table.rolls_made or table.attempts) or self.ruleset.tactics.awaits_reply(working)
        return _paragraphs(greeting, story, self._attempt(log, state, move, attacks=attacks))

    def telling(self, entry: Entry, earlier: Sequence[Entry] = ()) -> str:
        """For the place kept under a roll."""
        return self._tell(self._blows([*earlier, entry])) or outcomes.WON_THE_ROLL

    def closing(self, log: Sequence[Entry], winners: Sequence[int]) -> str:
        farewells = moods.WON if self.seat in winners else moods.LOST if winners else moods.UNDECIDED
        return _paragraphs(self._recount(log), self.random.choice(farewells))

    def _recount(self, log: Sequence[Entry], *, shrugs_it_off: bool = False) -> str:
        # Its last words were written before the dice of its last move. A ruling may have undone anything earlier.
        start = max((place for place, entry in enumerate(log) if entry.seat in (self.seat, None)), default=0)
        places = [place for place in range(start, len(log)) if not log[place].has_place]
        untold = [log[place] for place in places]
        landed = [blow for place in places for blow in self._blows(log[: place + 1])]
        other, spared = 1 - self.seat, {self.seat} if shrugs_it_off else set()
        if untold[1:] and self._is_spared(other, untold[0].after, settled_hp(self.ruleset, untold[-1].after)[other]):
            spared.add(other)
        told = self._tell(
            [blow._replace(outcome=Outcome.BLOODLESS) if 1 - blow.by in spared else blow for blow in landed]
        )
        return _sentences(told, self._notice(log[-1]) if log else "")

    def _blows(self, log: Sequence[Entry]) -> list[Blow]:
        """Those of the last entry, each in the manner of its maker's latest move."""
        found = blows(self.ruleset, log[-1], self.starting_hp)
        return [blow._replace(manner=self._last_manner(log, blow.by)) for blow in found]

    def _last_manner(self, log: Sequence[Entry], seat: int) -> Manner | None:
        move = next((entry.move for entry in reversed(log) if entry.seat == seat), {})
        return manner_of(move, self.ruleset.guide.manners)

    def _notice(self, entry: Entry) -> str:
        """A word on the other's move, if no roll has come of it or is to come."""
        if entry.seat != 1 - self.seat or entry.faces or self._awaits_reply(entry.after):
            return ""
        manner = manner_of(entry.move, self.ruleset.guide.manners)
        is_a_blow = any(blows(self.ruleset, entry, self.starting_hp))
        return self._pick(answers.NOTICED.get(manner, ())) if manner and not is_a_blow else ""

    def _awaits_reply(self, state: Json) -> bool:
        return self.ruleset.tactics.awaits_reply(engine.load(self.ruleset, state))

    def _is_spared(self, seat: int, state: Json, hp_later: int) -> bool:
        """Whether a hit was waiting for the seat's answer, and the answer made nothing of it."""
        hp: float = health(self.ruleset, engine.load(self.ruleset, state), 2)[seat]
        return settled_hp(self.ruleset, state)[seat] < hp <= hp_later

    def _tell(self, landed: Sequence[Blow]) -> str:
        return _sentences(*map(self._tell_one, {blow.by: blow for blow in landed}.values()))

    def _tell_one(self, blow: Blow) -> str:
        by, outcome, manner = blow
        by_manner, by_force, any_hit = (
            (answers.MINE, outcomes.DEALT, outcomes.ANY_DEALT)
            if by == self.seat
            else (answers.YOURS, outcomes.TAKEN, outcomes.ANY_TAKEN)
        )
        fitting: Sequence[str] = ()
        if manner in by_manner and not (outcome == Outcome.BLOODLESS and manner in answers.MEANT_TO_HURT):
            fitting = by_manner[manner].failed if outcome == Outcome.MISSED else by_manner[manner].worked
        if outcome == Outcome.HEAVY:
            return _sentences(self._pick(fitting), self._pick(by_force[outcome], any_hit))
        hurt = outcome not in (Outcome.BLOODLESS, Outcome.MISSED)
        return self._pick(fitting, by_force[outcome], any_hit if hurt else ())

    def _mood(self, state: Json) -> Sequence[str]:
        shares = [hp / max(1, full) for hp, full in zip(settled_hp(self.ruleset, state), self.starting_hp, strict=True)]
        lead = shares[self.seat] - shares[1 - self.seat]
        if shares[self.seat] <= NEARLY_OUT:
            return moods.DESPERATE
        if abs(lead) < CLEAR_LEAD / 2:
            return moods.LEVEL
        return moods.AHEAD if lead >= CLEAR_LEAD else moods.BEHIND if lead <= -CLEAR_LEAD else ()

    def _attempt(self, log: Sequence[Entry], state: Json, move: Json, *, attacks: bool) -> str:
        manner = manner_of(move, self.ruleset.guide.manners)
        if not self._awaits_reply(state):
            manner = manner or (Manner.STRIKE if attacks else Manner.BIDE)
            return self._pick(attempts.OWN.get(manner, ()), attempts.PLAINER[manner])
        theirs = self._last_manner(log, 1 - self.seat) or Manner.STRIKE
        if theirs in answers.RETORTS:
            return self._pick(answers.RETORTS[theirs], attempts.REACT)
        own = attempts.OWN.get(manner or Manner.REACT, ())
        return _sentences(self._pick(answers.COMING.get(theirs, ())), self._pick(own, attempts.REACT))

    def _pick(self, *banks: Sequence[str]) -> str:
        """From the first bank that has something fresh. It would sooner say nothing than repeat itself."""
        for bank in banks:
            if fresh := [phrase for phrase in bank if phrase not in self.lately]:
                return self.random.choice(fresh)
        return ""

    def _lately(self, said: Sequence[tuple[Json, str]]) -> str:
        rounds = [self._round(state, posts) for posts, (state, _) in enumerate(said)]
        oldest = max(rounds, default=0) - FRESH_FOR_ROUNDS
        return "\n".join(text for when, (_, text) in zip(rounds, said, strict=True) if when >= oldest)

    def _round(self, state: Json, posts: int) -> int:
        """Where a ruleset counts no rounds, each post is one."""
        played = self.ruleset.rounds_played(engine.load(self.ruleset, state))
        return posts if played is None else played


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))

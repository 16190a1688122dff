"""Checks an exported record: the seed against its commitment, every die, every move and every status."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from rulesets import engine, notation, rulings
from rulesets.comparing import facts_of_standing, facts_of_state, first_difference, throws_in
from rulesets.dice import FairDice, ScriptedDice, commitment
from rulesets.errors import Illegal, quoted
from rulesets.events import Event
from rulesets.ruleset import Json, Setup
from rulesets.scripts import Step, play_entry, read_opening, ruleset_of
from rulesets.status import Standing
from rulesets.words import SEAT_MARK

FORMAT = 1

Hex = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")]
Salt = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_,-]*\Z")]
Positive = Annotated[int, msgspec.Meta(ge=1)]


@dataclass
class Entry:
    """What the opening and each post have in common."""

    revision: int | None
    events: list[Event]
    standing: Standing | None
    waiting: Any
    fighters: Any
    result: Any


@dataclass
class Post(Entry):
    number: int
    seat: int | None
    move: Json | None
    dice: list[int]
    moves: int
    state: Json | None


@dataclass
class Fairness:
    commitment: Hex
    seed: Hex | None
    salt: Salt
    rolls: list[tuple[Positive, Positive]]


@dataclass
class Record:
    phase: Literal["open", "live", "over", "called_off"]
    post_count: int
    ruleset: str
    revision: int
    fighters: list[Json]
    cast: list[Json]
    dice: list[int]
    opening: Entry | None
    moves: list[Json]
    posts: list[Post]
    fairness: Fairness


class Stored(NamedTuple):
    state: Json
    revision: int
    is_a_guess: bool = False  # an opening under older rules, as today's make it


class Mismatch(Exception):
    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place}: {problem}")


@dataclass
class Findings:
    """Posts are known by their numbers, and the opening by 0. With each goes its first difference."""

    record: Record
    refereed: int = 0  # the moves whose dice, state and status today's rules give again
    unchecked: dict[int, str] = field(default_factory=dict)  # older rules made these, and today's disagree
    reworded: dict[int, str] = field(default_factory=dict)  # only their wording differs

    @property
    def unchecked_ending(self) -> bool:
        moves = (post for post in self.record.posts if post.move is not None)
        endings = (post.number for post in moves if post.standing and post.standing.result)
        return next(endings, None) in self.unchecked


def verify(script: Json) -> Findings:
    """Raises `Mismatch` at the first fault. Without a seed, it can check all but where the dice came from."""
    try:
        record = msgspec.convert(script, Record, str_keys=True)
        _check_fairness(record)
        return Audit(script, record).run()
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Mismatch("the record's shape", f"{error}.") from error
    except RecursionError as error:
        raise Mismatch("the record's shape", "it is nested too deeply.") from error


def script_entry(seat: int | None, move: Json, faces: list[int]) -> Json:
    """A post's move as `moves` lists it."""
    return move | ({} if seat is None else {"by": seat}) | {"dice": faces}


def outline(standing: Standing | None) -> Json:
    """`waiting`, `fighters` and `result`, as in a replay's step. Before a fight begins, they are empty."""
    return Step({}, [], standing or Standing([], {}, None)).as_json()


def _check_fairness(record: Record) -> None:
    fairness = record.fairness
    salts = ",".join(str(seat.get("salt")) for seat in record.cast)
    _same("fairness.salt", fairness.salt, salts, "the salts in cast make")
    if fairness.seed is None:
        return
    seed = bytes.fromhex(fairness.seed)
    if commitment(seed) != fairness.commitment:
        raise Mismatch("fairness.seed", "its SHA-256 is not fairness.commitment, so one of them was changed.")
    dice = FairDice(seed, fairness.salt)
    for index, (sides, face) in enumerate(fairness.rolls):
        _same(f"fairness.rolls[{index}]", face, dice.roll(sides), f"on a d{sides} the seed and salt give")


class Audit:
    """One walk through the posts, in step with `moves` and `fairness.rolls`."""

    def __init__(self, script: Json, record: Record) -> None:
        try:
            self.script, self.record, self.ruleset = script, record, ruleset_of(script)
        except Illegal as problem:
            missing = f"this copy of Riposte does not have {quoted(record.ruleset)}."
            raise Mismatch(problem.field, missing if problem.field == "ruleset" else problem.message) from None
        self.findings = Findings(record)
        self.dice_used = self.moves_made = self.revision = 0
        self.standing: Standing | None = None
        self.stored = Stored({}, self.ruleset.revision, is_a_guess=True)
        self.earlier: list[Stored] = []  # before each move that a take-back could still undo
        self.too_early_for_a_status = True

    def run(self) -> Findings:
        if self.record.opening:
            self._open(self.record.opening)
        else:
            _same("dice", self.record.dice, [], "a fight with no opening has")
        for index, post in enumerate(self.record.posts):
            _same(f"posts[{index}].number", post.number, index + 1, "the next in order is")
            place = f"post {post.number}, "
            self._check_dice(place, post.dice, post.events)
            if post.move is None:
                self._check_nothing_moved(place, post)
            else:
                self._check_move(place, post, post.move)
            _same(f"{place}moves", post.moves, self.moves_made, "the posts so far hold")
            _check_outline(place, post)
        self._check_nothing_is_left()
        return self.findings

    def _open(self, opening: Entry) -> None:
        place = "the opening, "
        self._check_dice(place, self.record.dice, opening.events)
        self.revision, self.standing = self._revision_of(place, opening), opening.standing
        is_older = self.revision < self.ruleset.revision
        with self._allowing_for_older_rules(0, is_older):
            with _refereeing("the opening"):
                _, setup, _ = read_opening(self.script)
                state, events = engine.begin(self.ruleset, setup, ScriptedDice(self.record.dice))
                step = Step(state, events, engine.standing(self.ruleset, state, len(setup.sheets)))
            self.stored = Stored(state, self.ruleset.revision, is_a_guess=is_older)
            _check_facts(place, opening, step)
            self._compare_wording(0, place, opening, step)
        _check_outline(place, opening)

    def _revision_of(self, place: str, entry: Entry) -> int:
        revision, newest = entry.revision, self.ruleset.revision
        if revision is None or not 1 <= revision <= newest:
            advice = " If the site is newer than this copy, upgrade it." if (revision or 0) > newest else ""
            raise Mismatch(f"{place}revision", f"it is {quoted(revision)}, and this copy has 1 to {newest}.{advice}")
        if revision < self.revision:
            raise Mismatch(f"{place}revision", f"it falls from {self.revision} to {revision}.")
        return revision

    @contextmanager
    def _allowing_for_older_rules(self, number: int, is_older: bool) -> Iterator[None]:
        """No old rule code is kept, so where older rules had a part, a disagreement proves nothing."""
        try:
            yield
        except Mismatch as mismatch:
            if not is_older:
                raise
            self.findings.unchecked[number] = str(mismatch)

    def _compare_wording(self, number: int, place: str, entry: Entry, step: Step) -> None:
        # The site may add remarks of its own, such as that the rules were revised.
        remarks = [e for e in entry.events if e.kind in ("note", "ruling") and not e.details and e not in step.events]
        told = [event for event in entry.events if event not in remarks]
        if difference := (
            first_difference(f"{place}events", told, step.events)
            or first_difference(f"{place}standing", entry.standing, step.standing)
        ):
            self.findings.reworded[number] = "{}: the record has {}, and today's rules {}.".format(*difference)

    def _check_dice(self, place: str, faces: list[int], events: list[Event]) -> None:
        start, self.dice_used = self.dice_used, self.dice_used + len(faces)
        rolls, source = self.record.fairness.rolls[start : self.dice_used], f"fairness.rolls, from {start} on, has"
        _same(f"{place}dice", faces, [face for _, face in rolls], source)
        shown = [(throw["sides"], face) for throw in throws_in(events) for face in throw["faces"]]
        _same(f"{place}dice in events", shown, rolls, source)

    def _check_nothing_moved(self, place: str, post: Post) -> None:
        if post.state is not None or post.revision is not None:
            raise Mismatch(f"{place}move", "there is none, yet the post has a state or a revision.")
        with _refereeing(f"{place}roll"):
            again = notation.rolled_again(post.events, post.dice)
        _same(f"{place}roll", notation.facts(post.events), notation.facts(again), "its dice give")
        self.too_early_for_a_status &= post.standing is None and not post.dice
        if not self.too_early_for_a_status:
            _same(f"{place}standing", post.standing, self.standing, "the last move left")

    def _check_move(self, place: str, post: Post, move: Json) -> None:
        index, entry = self.moves_made, script_entry(post.seat, move, post.dice)
        if index == len(self.record.moves):
            raise Mismatch(f"moves[{index}]", f"the move of post {post.number} is left out.")
        _same(f"moves[{index}]", self.record.moves[index], entry, f"post {post.number} has")
        if self.standing is None or self.standing.result:
            raise Mismatch(f"{place}move", "the fight was not under way.")
        if not post.state or post.standing is None:
            raise Mismatch(f"{place}move", "it lacks its state or standing.")
        after = Stored(post.state, self._revision_of(place, post))

        before, restored = self.stored, None
        if rulings.is_a_turn(entry):
            self.earlier.append(before)
        elif entry["ruling"] == "take_back" and self.earlier:
            restored = self.earlier.pop()
        is_older = after.revision < self.ruleset.revision or (restored or before).is_a_guess
        with self._allowing_for_older_rules(post.number, is_older):
            self._referee(place, post, entry, before, after, restored)
        self.stored, self.revision, self.standing = after, after.revision, post.standing
        self.moves_made, self.too_early_for_a_status = index + 1, False

    def _referee(
        self, place: str, post: Post, entry: Json, before: Stored, after: Stored, restored: Stored | None
    ) -> None:
        # Not read_opening's setup: sheets that were legal under an earlier revision need not be now.
        fighters = self.record.fighters
        setup = Setup({}, fighters, [fighter.get("side", seat % 2) for seat, fighter in enumerate(fighters)])
        with _refereeing(f"{place}move"):
            step = play_entry(self.ruleset, setup, self._upgraded(before), entry, restored and self._upgraded(restored))
            state = self._upgraded(after)
        _same(f"{place}state", facts_of_state(state), facts_of_state(step.state), "the rules give")
        _check_facts(place, post, step)
        self._compare_wording(post.number, place, post, step)
        self.findings.refereed += 1

    def _upgraded(self, stored: Stored) -> Json:
        state, revision, _ = stored
        return state if revision == self.ruleset.revision else self.ruleset.upgrade(state, revision)

    def _check_nothing_is_left(self) -> None:
        record = self.record
        _same("post_count", record.post_count, len(record.posts), "posts holds")
        if self.moves_made < len(record.moves):
            raise Mismatch(f"moves[{self.moves_made}]", "no post made this move.")
        if self.dice_used < len(record.fairness.rolls):
            raise Mismatch(f"fairness.rolls[{self.dice_used}]", "no post rolled this die.")
        _same("revision", record.revision, self.revision, "the last move has")
        if self.standing and self.standing.result:
            _same("phase", record.phase, "over", "the result makes it")
        elif record.phase == "over" or (record.fairness.seed and record.phase != "called_off"):
            raise Mismatch("posts", "the fight has ended, yet no post holds a result.")


@contextmanager
def _refereeing(place: str) -> Iterator[None]:
    try:
        yield
    except Illegal as problem:
        raise Mismatch(place, "the rules refuse it. " + SEAT_MARK.sub(r"seat \1", str(problem))) from problem
    except Exception as error:  # rule code trusts its state, and one picked up from a record can be anything
        raise Mismatch(place, f"the rules cannot play it from what the record stores ({error!r}).") from error


def _check_facts(place: str, entry: Entry, step: Step) -> None:
    _same(f"{place}standing", facts_of_standing(entry.standing), facts_of_standing(step.standing), "the rules give")
    _same(f"{place}throws", list(throws_in(entry.events)), list(throws_in(step.events)), "the rules give")


def _check_outline(place: str, entry: Entry) -> None:
    for key in ("waiting", "fighters", "result"):
        _same(place + key, getattr(entry, key), outline(entry.standing)[key], "its standing has")


def _same(place: str, found: Any, expected: Any, source: str) -> None:
    if difference := first_difference(place, found, expected):
        path, one, other = difference
        raise Mismatch(path, f"the record has {one}, but {source} {other}.")

"""A community's own combat system, refereed from a TOML file. The format is in `docs/players/rulebook-reference.md`.

    rules = load(text, key)   # a `Ruleset` like any other, cached; or a `Flaw`, with `message`, `place` and `line`
    starter(key)              # one of `STARTERS`. Only `PLAYABLE_STARTERS` can be named as a `ruleset`
    warnings(rules)           # sentences for the author, from random fights. It takes a second or so

Keep `rules.text`: it is the whole rulebook. A script or a record embeds it under the key `rulebook`, and
`scripts.ruleset_of` then needs nothing else. `rules.book` is the file as `schema.Book`.

What the engine asks of whoever keeps the log:

Sides. A ruleset takes `most_fighters` on up to `most_sides` sides, numbered from 0 with none left empty.

Sealed moves. While `Standing.sealed` is true, each seat in `Standing.waiting` chooses in secret. Check a move with
`engine.checked`, which rolls and changes nothing, and hold it outside the log. When all those seats have one, `advance`
them in seat order: none makes another illegal, and only the last rolls. A concession or a ruling can, so check the
held moves again after one, and see whether all are now in. Take back the whole group, never part of it. A rule that
reveals a move early needs nothing more: the moves are appended, and the rules then ask for a response.

Judges. `rules.panel.size(options)` of them, numbered from 0; most fights have none. While `Standing.judges` is not
empty, no fighter owes a move. `judging.form` asks a judge, and `judging.mark` applies the answers. The entry in `moves`
is `{"judge": 0, "marks": [...]}`, with no `by`. A comment is the post's prose. Marks are `sealed` too, and are held in
the same way; a number that a step asks of the referee, who is the first judge, is not. The ruling
`{"ruling": "drop_judge", "judge": 0}` lets the fight go on without one.

Words. The engine never sees prose. `Duty.least_words` and `most_words` (0 for none) are for the site to hold a move's
post to. Where a prompt asks for a number with the key `words`, the site fills in the post's count.

Meters. A value is an `int`, or a `float` that ends in a half. A fighter may have no meters at all.
"""

from rulesets.rulebook.flaws import Flaw
from rulesets.rulebook.loading.loader import load
from rulesets.rulebook.loading.reading import LARGEST_RULEBOOK
from rulesets.rulebook.ruleset import Rulebook
from rulesets.rulebook.starters import PLAYABLE_STARTERS, STARTERS, starter, starter_text
from rulesets.rulebook.warning import warnings

__all__ = [
    "LARGEST_RULEBOOK",
    "PLAYABLE_STARTERS",
    "STARTERS",
    "Flaw",
    "Rulebook",
    "load",
    "starter",
    "starter_text",
    "warnings",
]

"""The tables of the `fights` app."""

from fights.models.blocks import Block
from fights.models.changes import Change, Cursor
from fights.models.choices import UNFINISHED, ClockStage, Ending, GameMaster, Pace, Pause, Phase
from fights.models.drafts import Draft
from fights.models.fights import IN_THE_LOBBY, LONGEST_NOTE, LONGEST_TITLE, Fight, new_seed
from fights.models.judges import Judge, judges_name
from fights.models.narrations import Narration
from fights.models.nudges import Nudge
from fights.models.posts import LONGEST_KEY, LONGEST_POST, EarlierWording, Edit, Post
from fights.models.proposals import LONGEST_REASON, Outcome, Proposal
from fights.models.rules import WithRules, has_its_rules
from fights.models.sealed import SealedPost
from fights.models.seats import PARTNERS_MARK, PARTNERS_SEAT, Seat
from fights.models.studies import Stage, Study
from fights.models.talk import LONGEST_REMARK, Remark

__all__ = [
    "IN_THE_LOBBY",
    "LONGEST_KEY",
    "LONGEST_NOTE",
    "LONGEST_POST",
    "LONGEST_REASON",
    "LONGEST_REMARK",
    "LONGEST_TITLE",
    "PARTNERS_MARK",
    "PARTNERS_SEAT",
    "UNFINISHED",
    "Block",
    "Change",
    "ClockStage",
    "Cursor",
    "Draft",
    "EarlierWording",
    "Edit",
    "Ending",
    "Fight",
    "GameMaster",
    "Judge",
    "Narration",
    "Nudge",
    "Outcome",
    "Pace",
    "Pause",
    "Phase",
    "Post",
    "Proposal",
    "Remark",
    "SealedPost",
    "Seat",
    "Stage",
    "Study",
    "WithRules",
    "has_its_rules",
    "judges_name",
    "new_seed",
]

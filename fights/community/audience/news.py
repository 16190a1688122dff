"""What pages lack of the reactions and the chat. It is read and rendered once, however many they are."""

from collections import defaultdict

from django.template.loader import render_to_string

from fights.community.audience import chat
from fights.community.audience.changes import blocks_of
from fights.community.audience.models import Chat
from fights.community.audience.reactions import Shown
from fights.live.news import Frame
from fights.models import Fight

MOST_TALLIES = 200


class AudienceNews:
    def __init__(self, fight: Fight, since: int) -> None:
        """`since` is the audience version of the page that is furthest behind."""
        self.version = fight.audience_version
        self.chat = Chat.objects.filter(fight=fight).first() or Chat()
        self.tallies = list(fight.tallies.filter(version__gt=since).order_by("-version")[:MOST_TALLIES])
        lines = chat.lines_of(fight).filter(number__gt=0 if since < self.chat.redrawn_at else since)[: chat.RECENT]
        self.lines = [(line, render_to_string("audience/line.html", {"line": line})) for line in list(lines)[::-1]]
        self.unheard: dict[int | None, frozenset[int]] = defaultdict(frozenset)
        for author, reader in blocks_of({line.author_id for line, _ in self.lines}):
            self.unheard[reader] |= {author}

    def unheard_by(self, player_id: int | None) -> frozenset[int]:
        """The writers of these lines whom a block keeps from this reader."""
        return self.unheard.get(player_id, frozenset())

    def frame(self, since: int, unheard: frozenset[int]) -> Frame:
        """If `is_whole`, its lines take the place of those that the page has."""
        is_whole = since < self.chat.redrawn_at
        tallies = {each.number: Shown(each.counts) for each in self.tallies if each.version > since}
        return {
            "type": "audience",
            "version": self.version,
            "tallies": {number: {"label": each.label, "figures": each.figures} for number, each in tallies.items()},
            "lines": [
                html for line, html in self.lines if (is_whole or line.number > since) and line.author_id not in unheard
            ],
            "is_whole": is_whole,
            "is_closed": self.chat.is_closed,
        }

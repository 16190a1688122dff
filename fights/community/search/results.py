"""What a search finds: fights and posts, the newest first, and those with the words side by side before the rest."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import BigIntegerField, Model

from fights.community.lobby.public import public_fights, with_people
from fights.community.profiles.visibility import own_fights
from fights.community.search import engines, indexing, readers, texts
from fights.community.search.models import IndexedFight, IndexedPost
from fights.community.search.queries import Query
from fights.community.search.snippets import Snippet
from fights.community.search.words import pairs_of
from fights.models import Fight, Phase, Post

A_PAGE, FIGHTS_AT_FIRST = 20, 5
MOST_EXAMINED = 200  # candidates for one page, however few of them turn out to match
PLACE = re.compile(r"(fights|posts)-(close|rest)-([0-9]{1,18})")


@dataclass
class Result:
    fight: Fight
    post: Post | None
    address: str
    snippets: list[Snippet]  # one for each of its `texts`

    @property
    def snippet(self) -> Snippet:
        return max(self.snippets, key=lambda each: len(each.found))


@dataclass
class Page:
    results: list[Result] = field(default_factory=list)
    more: str | None = None  # the `after` that asks for the next page


class Kind(NamedTuple):
    name: str
    model: type[Model]
    load: Callable[[list[int]], dict[int, Result]]  # those of the ids that the reader may open


class Search:
    def __init__(self, typed: str, reader: object, after: str = "") -> None:
        """Without `after`, it has a few fights and a page of posts. With it, it has more of just one kind."""
        self.query, self.reader = Query(typed), reader
        self.fights, self.posts = Page(), Page()
        if not self.query.phrases:
            return
        indexing.catch_up_for(reader)
        self.readers = readers.of_searcher(reader)
        fights, posts = Kind("fights", IndexedFight, self._fights), Kind("posts", IndexedPost, self._posts)
        if not (place := PLACE.fullmatch(after)):
            self.fights, self.posts = self._page(fights, FIGHTS_AT_FIRST), self._page(posts, A_PAGE)
        elif place[1] == fights.name:
            self.fights = self._page(fights, A_PAGE, place[2], int(place[3]))
        else:
            self.posts = self._page(posts, A_PAGE, place[2], int(place[3]))

    def _page(self, kind: Kind, most: int, stage: str = "close", before: int = BigIntegerField.MAX_BIGINT) -> Page:
        stages = [("close", before), ("rest", BigIntegerField.MAX_BIGINT)] if stage == "close" else [(stage, before)]
        candidates = (each for place in stages for each in self._candidates(kind, *place, at_once=most + 1))
        results: list[Result] = []
        for examined, (place, result) in enumerate(candidates):
            if examined == MOST_EXAMINED or (result and len(results) == most):
                return Page(results, place)
            results += [result] if result else []
        return Page(results)

    def _candidates(self, kind: Kind, stage: str, before: int, *, at_once: int) -> Iterator[tuple[str, Result | None]]:
        """Each one's place, and its result if it has one in this stage."""
        terms = self.query.terms_side_by_side if stage == "close" else self.query.terms
        while terms:
            ids = engines.candidates(kind.model, terms, self.readers, before=before, most=at_once)
            loaded = kind.load(ids) if ids else {}
            for each in ids:
                result = loaded.get(each)
                yield f"{kind.name}-{stage}-{each + 1}", result if result and self._stage_of(result) == stage else None
            if len(ids) < at_once:
                return
            before = ids[-1]

    def _stage_of(self, result: Result) -> str | None:
        if set().union(*(each.found for each in result.snippets)) != set(self.query.phrases):
            return None
        wanted = set(self.query.terms_side_by_side)
        is_close = wanted and wanted <= {pair for each in result.snippets for pair in pairs_of(each.plain)}
        return "close" if is_close else "rest"

    def _fights(self, ids: list[int]) -> dict[int, Result]:
        addresses = self._addresses(ids)
        return {
            fight.pk: Result(fight, None, addresses[fight.pk], self._snippets(texts.of_fight(fight)))
            for fight in with_people(Fight.objects.filter(pk__in=addresses))
        }

    def _posts(self, ids: list[int]) -> dict[int, Result]:
        shown = ("number", "move", "judge", "created_at", "seat__name", "seat__colour")
        of_fight = ("fight__title", "fight__is_mature", "fight__content_note")
        posts = Post.objects.filter(pk__in=ids).select_related("fight", "seat").order_by()
        found = list(posts.only(*texts.POST_COLUMNS, *shown, *of_fight))
        addresses = self._addresses({post.fight_id for post in found})
        return {
            post.pk: Result(
                post.fight,
                post,
                f"{addresses[post.fight_id]}?post={post.number}#post-{post.number}",
                self._snippets(texts.of_post(post)),
            )
            for post in found
            if post.fight_id in addresses
        }

    def _addresses(self, fight_ids: Iterable[int]) -> dict[int, str]:
        """Of those that are in one of the reader's lists."""
        public = public_fights(self.reader).filter(pk__in=fight_ids, phase__in=(Phase.LIVE, Phase.OVER))
        own = own_fights(self.reader).filter(pk__in=fight_ids).only("pk")
        watched = {each.pk: each.watch_path for each in public.only("watch_secret")}
        return watched | {each.pk: each.get_absolute_url() for each in own}

    def _snippets(self, written: list[str]) -> list[Snippet]:
        return [Snippet(text, self.query.phrases) for text in written]

from ninja import Query, Router, Schema
from pydantic import BaseModel, Field

from fights.api.replies import or_errors
from fights.api.tokens import Call
from fights.community.search.results import Result, Search

router = Router(tags=["Search"])


class SearchQuery(Schema):
    q: str = Field("", description="Words that must all be there. Those in double quotes must be side by side.")
    after: str = Field("", description="For a next page, a reply's `more_fights` or `more_posts`.")


class Found(BaseModel):
    fight: int
    post: int | None = Field(description="Its number. Null if it is the fight's title, names or scene that match.")
    snippet: str = Field(description="HTML, whose only tag is `<mark>`.")
    title: str
    url: str


class Findings(BaseModel):
    results: list[Found]
    more: bool
    more_fights: str | None
    more_posts: str | None


@router.get("/search", response=or_errors({200: Findings}))
def search(request: Call, query: Query[SearchQuery]) -> Findings:
    """In your own fights and the public ones. It gives up to 20 posts, and then up to 5 fights."""
    found = Search(query.q, request.auth, query.after)
    return Findings(
        results=[_show(result) for result in (*found.posts.results, *found.fights.results)],
        more=bool(found.posts.more or found.fights.more),
        more_fights=found.fights.more,
        more_posts=found.posts.more,
    )


def _show(result: Result) -> Found:
    number, fight = result.post.number if result.post else None, result.fight
    return Found(fight=fight.pk, post=number, snippet=result.snippet.html, title=fight.title, url=result.address)

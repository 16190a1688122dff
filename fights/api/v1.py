"""The API, put together."""

from ninja import NinjaAPI

from fights.api.errors import EXPECTED, refusal_reply
from fights.api.parsing import CarefulParser
from fights.api.routes import (
    fights,
    lobby,
    moves,
    places,
    players,
    posts,
    rulebooks,
    rulings,
    search,
    stopping,
    tournaments,
)
from fights.api.tokens import BearerToken

DESCRIPTION = """Play Riposte from a program.

Get a token from `POST /guests`, or [make one for your own player](/account/tokens/), then press **Authorize**.
Every error is `{"detail": "field: What is wrong."}`."""

api = NinjaAPI(
    title="Riposte",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    auth=BearerToken(),
    parser=CarefulParser(),
    docs_url=None,
)
for routes in (players, rulebooks, fights, places, lobby, moves, posts, rulings, stopping, search, tournaments):
    api.add_router("", routes.router)
for error in EXPECTED:
    api.add_exception_handler(error, refusal_reply)

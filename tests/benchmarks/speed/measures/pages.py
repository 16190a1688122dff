"""Each main page, on a site and on one ten times its size."""

from functools import partial
from urllib.parse import quote

from tests.benchmarks.speed.figures import in_turn, timed
from tests.benchmarks.speed.forms import form_with, inputs
from tests.benchmarks.speed.prose import PROSE
from tests.benchmarks.speed.web import Browser, cookies

SECONDS_A_PAGE = 2  # a page that takes seconds needs no more samples to show it
# Every post has the same prose, and then one of 50 numbers.
SEARCHES = {
    "a word in every post": "rail",
    "a word in 1 post of 50": "17",
    "a word in none": "kestrel",
    "a phrase in every post": '"the bell rings twice"',
    "common words, apart": "water rail",
    "a phrase in none": '"water rail"',
    "a near miss in all": '"and the bell"',
    "a title": "The bridge 777",
    "a player": "Player 77",
}


async def measure(bench):
    fights, rounds = bench.size(1000, tiny=20), bench.size(7, tiny=1)
    small = bench.setup.stock("small", "community", fights=fights, text=PROSE)
    large = bench.setup.stock("large", "community", fights=10 * fights, text=PROSE)
    for name, code in bench.codes.items():
        with bench.setup.serving(small, code) as first, bench.setup.serving(large, code) as second:
            sizes = " and ".join(f"{site.facts['posts']:,}" for site in (first, second))
            print(f"Pages of {name}, with {sizes} posts, median of up to {rounds}")
            sites = await requests(first), await requests(second)
            for page in sites[0]:
                timings = {number: partial(timed, site[page]) for number, site in enumerate(sites)}
                ms = await in_turn(timings, rounds, rest=0.005, seconds=SECONDS_A_PAGE)
                print(f"  {page:32} {ms[0]:8.1f} ms {ms[1]:8.1f} ms  {ms[1] / ms[0]:5.2f} ×")


async def requests(site):
    """They come from the player with the most fights, unless they say otherwise."""
    facts = site.facts
    player, stranger = (Browser(site.ports, cookies(facts[key])) for key in ("session", "stranger's session"))
    program = Browser(site.ports, {"Authorization": f"Bearer {facts['token']}"})
    profile, record = f"/players/{facts['player']}/", f"/fighters/{facts['fighter']}/record/"
    challenge = inputs(form_with((await player.get("/challenge/ego/")).text, 'name="title"'))
    challenge |= {"title": "By name", "audience": "player", "opponent_name": facts["opponent"].lower()}
    pages = {
        "home": partial(player.get, "/"),
        "a thread": partial(player.get, f"/fights/{facts['fight']}/"),
        "a thread, to a spectator": partial(stranger.get, f"/watch/{facts['secret']}/"),
        "the lobby": partial(player.get, "/lobby/"),
        "fights to watch": partial(player.get, "/lobby/watch/"),
        "a player's page": partial(player.get, profile),
        "a player's page, to another": partial(stranger.get, profile),
        "a fighter's record": partial(player.get, record),
        "a fighter's record, to another": partial(stranger.get, record),
        "fighters": partial(player.get, "/fighters/"),
        "chapters": partial(player.get, f"/fights/{facts['fight']}/chapters/"),
        "notices": partial(player.get, "/notices/"),
        "the API's list of fights": partial(program.get, "/api/v1/fights"),
        "the challenge form": partial(player.get, "/challenge/ego/"),
        "challenging by name": partial(player.post, "/challenge/ego/", challenge, expect=(302,)),
    }
    if (await player.get("/search/", expect=(200, 404))).status == 404:
        return pages
    pages["search, by another"] = partial(stranger.get, "/search/?q=rail")
    return pages | {f"search: {name}": partial(player.get, f"/search/?q={quote(q)}") for name, q in SEARCHES.items()}

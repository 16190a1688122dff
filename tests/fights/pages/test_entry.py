from fights.models import Seat
from fights.pages.entry import FIGHTERS_ON_THE_PAGE
from tests.cast import fighter, inputs, soup


def offered(page):
    return [radio["value"] for radio in page.select("input[name=fighter]")]


def test_a_long_roster_is_cut_short_and_any_fighter_in_it_can_still_be_chosen(ada):
    oldest, *_ = (fighter(ada) for _ in range(FIGHTERS_ON_THE_PAGE + 2))
    short = soup(ada.client.get("/challenge/d20/"))
    assert len(offered(short)) == FIGHTERS_ON_THE_PAGE
    assert str(oldest.pk) not in offered(short)
    assert str(oldest.pk) in offered(
        soup(ada.client.get("/challenge/d20/" + short.select_one("#more-fighters a")["href"]))
    )

    by_link = soup(ada.client.get(f"/challenge/d20/?fighter={oldest.pk}"))
    ada.client.post("/challenge/d20/", inputs(by_link.select_one("#fighters").find_parent("form")) | {"title": "Old"})
    assert Seat.objects.get(player=ada).character == oldest

from tests.cast import begun, soup


def test_each_list_is_paged_and_the_longest_wait_comes_first(ada, ben, monkeypatch):
    monkeypatch.setattr("fights.community.lobby.paging.FIGHTS_A_PAGE", 2)
    made = [begun(ada, ben, first=0).pk for _ in range(3)]

    def every_page(player):
        address, pages = "/", []
        while address:
            page = soup(player.client.get(address))
            pages.append([int(link["href"].split("/")[2]) for link in page.select(".fight-link")])
            address = (more := page.select_one("[rel=next]")) and f"/{more['href']}"
        return pages

    assert every_page(ada) == [made[:2], made[2:]]
    assert every_page(ben) == [made[:0:-1], made[:1]]

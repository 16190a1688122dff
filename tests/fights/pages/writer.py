from tests import cast


class Writer:
    """A player's open page, which sends its inputs back as a browser would."""

    def __init__(self, player, fight, tab="phone"):
        self.client, self.address, self.fight, self.tab = player.client, fight.get_absolute_url(), fight, tab
        self.reload()

    def reload(self, **query):
        self.show(self.client.get(self.address, query))

    def show(self, response):
        self.page = cast.soup(response)
        self.inputs = cast.inputs(self.page.select_one("#composer"))

    def enter(self, changes):
        """Changes inputs, and asks nothing of the server."""
        self.inputs |= {name: [value] for name, value in changes.items()}
        return self

    def update(self, changes=None):
        self.show(self.client.post(self.address, self.enter(changes or {}).inputs | {"update": "1"}))
        return self

    def save(self):
        reply = self.client.post(f"{self.address}draft/", self.inputs | {"tab": self.tab})
        if reply.status_code == 200:
            self.inputs["base"] = [reply.json()["revision"]]
        return reply

    def post(self, do="move"):
        self.show(self.client.post(self.address, self.inputs | {"do": do, "tab": self.tab}, follow=True))
        return self

    def says(self, selector):
        return " ".join(" ".join(each.text for each in self.page.select(selector)).split())

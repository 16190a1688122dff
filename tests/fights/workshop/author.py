"""Someone who edits a draft with no script: they can use only what a page offers."""

from pathlib import Path

from fights.workshop.editor.writing import parsed
from rulebooks.drafts import start_draft
from rulesets.rulebook import STARTERS, starter_text
from tests import cast

EXAMPLES = sorted((Path(__file__).parents[3] / "examples/rulebooks").glob("*.toml"))
FILES = {path.stem: path.read_text() for path in EXAMPLES} | {key: starter_text(key) for key in STARTERS}
SIMPLE = starter_text("first-to-three")


class Tab:
    def __init__(self, player, draft, at):
        self.client, self.draft = player.client, draft
        self.path = f"{draft.get_absolute_url()}{at if at.endswith('/') else f'?at={at}'}"
        self.page = cast.soup(self.client.get(self.path))

    def send(self, changes=None, **more):
        inputs = cast.inputs(self.page.select_one("#editor"))
        assert set(changes or ()) <= set(inputs)
        self.response = self.client.post(self.path, inputs | (changes or {}) | more, follow=True)
        if self.response.redirect_chain:
            self.path = self.response.redirect_chain[-1][0]
        if "script" not in more:
            self.page = cast.soup(self.response)
        return self

    def choose(self, order):
        offered = self.page.select_one(f'#editor :is(option, button)[value="{order}"]')
        return self.send(**{"do" if offered.name == "button" else "menu": order})

    @property
    def text(self):
        self.draft.refresh_from_db()
        return self.draft.text

    @property
    def data(self):
        return parsed(self.text)

    def words(self, selector):
        return " ".join(self.page.select_one(selector).text.split())


def editing(player, text, at):
    return Tab(player, start_draft(owner=player, text=text), at)

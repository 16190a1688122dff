"""People with browsers, to use a real server."""

import os
import shutil

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
DESK = {"width": 1280, "height": 900}
PATIENCE_MS = 45_000  # a loaded machine is slow, and a passing test never waits this long

expect.set_options(timeout=PATIENCE_MS)


def launch_chromium(playwright):
    # The shell takes about half the CPU, since it draws no window around each person's pages.
    found = filter(
        None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"])
    )
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    return playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or next(found), args=quiet)


class Person:
    def __init__(self, browser, server, name, **how):
        self.server, self.name = server, name
        self.context = browser.new_context(base_url=server.url, **{"viewport": PHONE, **how})
        self.context.set_default_timeout(PATIENCE_MS)
        self.scripted = how.get("java_script_enabled", True)
        self.faults = []
        self.loads = 0
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.on("load", lambda _: setattr(self, "loads", self.loads + 1))
        return page

    def block_sockets(self):
        """As some networks do. It holds for this person's other tabs too."""
        self.context.route_web_socket("**/socket*", lambda socket: socket.close())
        self.page.reload()

    def press(self, name):
        self.find("button", name=name, exact=True).click()
        self.settle()

    def follow(self, name):
        self.find("link", name=name).first.click()
        self.settle()

    def open(self, summary):
        """Opens one of the menu's folds, such as "Concede…"."""
        self.reach(self.page.get_by_text(summary))
        self.page.get_by_text(summary).click()

    def find(self, role, **how):
        folded_away = self.page.locator("#menu, #prompt, #more-fighters").get_by_role(role, include_hidden=True, **how)
        self.reach(self.page.get_by_role(role, **how).or_(folded_away))
        return self.page.get_by_role(role, **how)

    def reach(self, control):
        """If it is among the move's choices or in the menu, opens that. The choices are shut for anything else."""
        control.first.wait_for(state="attached")
        for holder, fold in (("#send", "#move"), ("#menu", "#more"), ("#more-fighters", "#more-fighters")):
            if self.page.locator(f"{holder} *").and_(control).count():
                if not control.first.is_visible():
                    self.page.locator(f"{fold}:not([open]) > summary").click()
            elif fold == "#move" and self.page.locator("#done").is_visible():
                self.page.locator("#done").click()

    def field(self, label):
        """The input with that label, with any fold around it opened."""
        field = self.page.get_by_label(label).and_(self.page.locator("input, select"))
        for fold in self.page.locator("details:not([open])").filter(has=field).element_handles():
            fold.query_selector("summary").click()
        return field

    def set(self, path, value):
        """Answers the ruleset's field at `path`, whatever kind of input it has."""
        inputs = self.page.locator(f'[name$=".{path}"]:not([type=hidden])')
        if self.page.locator("#decisions").filter(has=inputs).count():
            self.reach(inputs)
        for fold in self.page.locator("details:not([open])").filter(has=inputs).element_handles():
            fold.query_selector("summary").click()
        kind = inputs.first.evaluate("input => input.type") if self.scripted else inputs.first.get_attribute("type")
        if isinstance(value, bool):
            inputs.set_checked(value)
        elif kind in ("radio", "checkbox"):
            inputs.and_(self.page.locator(f'[value="{value}"]')).first.check()  # not a summon's
        elif kind == "select-one":
            inputs.last.select_option(str(value))
        else:
            inputs.first.fill(str(value))
        self.settle()

    def settle(self):
        """Waits until the page has caught up with what was done to it."""
        self.page.wait_for_load_state()
        expect(self.page.locator("[aria-busy=true], .htmx-request")).to_have_count(0)

    def open_challenge(self, ruleset):
        self.page.goto("/")
        self.page.get_by_label("Your name").fill(self.name)
        self.press("Start a fight")
        self.follow(ruleset)

    def send_challenge(self, title="The bridge at dusk", scene="Rain, a narrow bridge, and no room to pass."):
        self.page.get_by_label("Title").fill(title)
        self.page.get_by_label("Scene", exact=True).fill(scene)
        self.press("Make the invite link")
        return self.page.get_by_label("The invite link").input_value()

    def choose(self, option):
        self.find("radio", name=option).check()
        self.settle()

    def challenge(self, ruleset, preset="As written", **house_rules):
        self.open_challenge(ruleset)
        self.choose(preset)
        for path, value in house_rules.items():
            self.set(path, value)
        return self.send_challenge()

    def join(self, invite, fighter=None):
        self.page.goto(invite)
        if fighter:
            self.choose(fighter)
        if self.page.get_by_label("Your name").count():
            self.page.get_by_label("Your name").fill(self.name)
        self.press("Join the fight")
        expect(self.page.locator("#bar")).to_be_visible()

    def share(self):
        self.press("Share")
        self.press("Make a spectator link")
        link = self.page.get_by_label("The spectator link").input_value()
        self.page.keyboard.press("Escape")
        return link

    @property
    def fight(self):
        return int(self.page.locator("#posts").get_attribute("data-fight"))

    @property
    def box(self):
        return self.page.get_by_label("Your post", exact=True)

    @property
    def posts(self):
        return self.page.locator(".post")

    @property
    def has_the_move(self):
        return self.page.locator("#do-move").count() > 0

    @property
    def move_line(self):
        return self.page.locator("#move-words")

    def post(self, text="", button="#do-move"):
        before = self.posts.count()
        self.box.fill(text)
        self.reach(self.page.locator(button))
        self.page.locator(button).click()
        if self.page.locator(f"{button}[aria-disabled=true]").count() and self.box.input_value():
            self.page.locator(button).click()  # the words changed the move just then, so the press was held back
        expect(self.posts).to_have_count(before + 1)
        expect(self.box).to_have_value("")
        self.settle()

    def say(self, text):
        self.post(text, "#do-say")

    def sees(self, text, where="main"):
        expect(self.page.locator(where).first).to_contain_text(text)


def whose_move(*players):
    """The player who owes a move, once every page has caught up. None if the fight is over."""
    newest = max(int(each.page.locator("#desk").get_attribute("data-version")) for each in players)
    for each in players:
        each.page.wait_for_function("newest => +document.getElementById('desk').dataset.version >= newest", arg=newest)
        each.settle()
    return next((each for each in players if each.has_the_move), None)

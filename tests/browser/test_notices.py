import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.fights.community.notices.standins import MailServer, Subscriber
from tests.hosting.sites import wait_until
from tests.server import Server

# Nothing is ever sent to this address: its player is in no fight, and turns it off again.
PRETEND_TO_SUBSCRIBE = """
// Chromium's headless shell cannot grant this.
Object.defineProperty(Notification, "permission", {value: "granted"});
Notification.requestPermission = async () => "granted";
const subscription = {toJSON: () => (%s), unsubscribe: () => localStorage.clear()};
PushManager.prototype.getSubscription = async () => localStorage.keyLength ? subscription : null;
PushManager.prototype.subscribe = async ({applicationServerKey}) => {
    localStorage.keyLength = applicationServerKey.length;
    return subscription;
};
"""


def at_settings(person, script="", **how):
    ada = person("Ada", **how)
    ada.context.add_init_script(script)
    ada.page.goto("/notices/settings/")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.press("Go on")
    return ada


def test_an_open_page_keeps_its_count_fresh_whatever_else_sets_the_title(duel):
    ada, ben = duel
    ben.page.clock.install()
    ben.page.goto("/rules/")
    ada.post("She lunges.")
    wait_until(lambda: ben.page.request.get("/notices/count/").json()["unread"])
    ben.page.clock.fast_forward(61_000)
    expect(ben.page).to_have_title(re.compile(r"^\(1\)\s"))
    ben.page.evaluate("document.title = '(7) Samurai'")
    expect(ben.page).to_have_title("(1) (7) Samurai")
    assert ben.page.locator(".masthead").bounding_box()["height"] < 64
    assert ben.page.evaluate("document.documentElement.scrollWidth") == 360

    ben.follow("Notices 1 unread")
    assert Axe().run(ben.page).response["violations"] == []
    ben.follow("The bridge at dusk")
    expect(ben.page).to_have_url(re.compile("#post-1$"))
    expect(ben.page).to_have_title(re.compile("^[^(]"))


def test_a_fight_left_open_counts_its_notice_until_the_player_is_back(duel):
    ada, ben = duel
    ben.page.clock.install()
    ben.page.reload()
    ben.page.clock.fast_forward("03:00")
    ada.post("She lunges.")
    expect(ben.page).to_have_title(re.compile(r"^\(1\)\s"))
    ben.page.keyboard.press("Shift")
    expect(ben.page.locator("#bell b")).to_be_hidden()


def test_a_guest_turns_push_on_and_off_and_the_worker_shows_a_push(person, server):
    subscription = json.dumps({"endpoint": "https://fcm.googleapis.com/never-used", "keys": Subscriber().keys})
    ada = at_settings(person, PRETEND_TO_SUBSCRIBE % subscription)
    ada.page.get_by_role("button", name="Turn on notices here").click()
    expect(ada.page.locator("[data-when=on]")).to_be_visible()
    assert ada.page.evaluate("localStorage.keyLength") == "65"
    assert Axe().run(ada.page).response["violations"] == []

    [worker] = ada.context.service_workers
    shown = worker.evaluate(
        """data => new Promise((resolve) => {
        registration.showNotification = async (title, how) => resolve([registration.scope, title, how.body, how.data]);
        dispatchEvent(new PushEvent("push", {data}));
    })""",
        json.dumps({"title": "The bridge", "body": "Your turn", "path": "/fights/1/", "tag": "fight-1"}),
    )
    assert shown == [f"{server.url}/", "The bridge", "Your turn", "/fights/1/"]
    ada.press("Turn off notices here")
    expect(ada.page.locator("[data-when=off]")).to_be_visible()


@pytest.mark.parametrize("occasion", ["the browser says so", "a page is opened"])
def test_a_subscription_that_the_browser_replaces_is_renewed(person, occasion):
    old, new = ({"endpoint": f"https://fcm.googleapis.com/never-used-{n}", "keys": Subscriber().keys} for n in "12")
    ada = at_settings(person, PRETEND_TO_SUBSCRIBE % json.dumps(old), permissions=["notifications"])
    ada.page.get_by_role("button", name="Turn on notices here").click()
    expect(ada.page.locator("[data-when=on]")).to_be_visible()
    [worker] = ada.context.service_workers
    worker.evaluate(
        """async (fresh) => {
        await renewal;
        PushManager.prototype.getSubscription = async () => null;
        PushManager.prototype.subscribe = async () => ({toJSON: () => fresh});
        const send = fetch;
        self.posted = new Promise((resolve) => {
            self.fetch = (url, how) => send(url, how).finally(() => how?.method === "POST" && resolve());
        });
    }""",
        new,
    )
    if occasion == "a page is opened":
        ada.page.reload()
    else:
        worker.evaluate("dispatchEvent(new ExtendableEvent('pushsubscriptionchange'))")
    worker.evaluate("Promise.race([posted, new Promise((resolve) => setTimeout(resolve, 20_000))])")
    assert ada.page.request.get("/notices/subscription/").json()["endpoint"] == new["endpoint"]
    ada.press("Turn off notices here")


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "only to sites with HTTPS"),
        ("delete window.PushManager; navigator.standalone = false", "Add to Home Screen"),
        ("delete window.PushManager", "cannot show notices"),
        ("Object.defineProperty(Notification, 'permission', {value: 'denied'})", "is blocking notices"),
    ],
)
def test_a_browser_that_cannot_have_push_is_told_why(person, script, reason):
    ada = at_settings(person, script, has_touch=True)
    expect(ada.page.locator("[data-when]:visible")).to_contain_text(reason)


@pytest.mark.long
def test_the_server_mails_a_notice_by_itself_and_the_link_unsubscribes(person, tmp_path):
    mail, server = MailServer(), Server(tmp_path)
    server.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{mail.port}"
    try:
        ada = at_settings(person, server=server.start())

        def follow_link_in_letter(number):
            assert mail.arrivals.acquire(timeout=30)
            ada.page.goto(re.findall(r"http://\S+", mail.received[number].letter.get_content())[-1])

        ada.page.goto("/account/signup/")
        for label, value in (("Username", "ada"), ("Email", "ada@example.org"), ("Password", "correct horse battery")):
            ada.page.get_by_label(label).fill(value)
        ada.press("Make the account")
        follow_link_in_letter(0)
        ada.press("Confirm")
        ada.page.goto("/notices/settings/")
        ada.press("Send me a test")
        follow_link_in_letter(1)
        ada.press("Stop them")
        ada.follow("notice settings")
        ada.sees("Off. Notices could go to ada@example.org.")
    finally:
        server.stop()
        mail.stop()

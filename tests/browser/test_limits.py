"""Pages on a site whose rate limits are on."""

import pytest

from config.bodies import LARGEST_UPLOAD
from tests.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("limited"), RIPOSTE_RATE_LIMITS="on").start()
    yield server
    server.stop()


def test_a_quick_typist_stays_online_and_is_still_writing_after_a_reconnect(duel):
    ada, ben = duel
    sockets = []  # what each has sent

    def listen(socket):
        sockets.append(sent := [])
        socket.on("framesent", lambda frame: sent.append(frame))

    ada.page.on("websocket", listen)
    ada.page.clock.install()
    ada.page.reload()
    ada.sees("Tor Hallam is here", "#presence")
    ada.page.clock.pause_at(ada.page.evaluate("Date.now() / 1000 + 5"))  # so that no slow machine makes her idle
    ada.box.press_sequentially("She lunges." * 30)
    ben.sees("Isolde Varr is writing", "#presence")
    assert [sent.count("writing") for sent in sockets] == [1]
    assert ada.page.locator("#connection").get_attribute("data-state") == "live"

    ada.page.evaluate("dispatchEvent(new Event('offline'))")
    ben.page.locator("#presence:empty").wait_for(state="attached")
    ada.page.evaluate("dispatchEvent(new Event('online'))")
    ben.sees("Isolde Varr is writing", "#presence")
    ada.box.fill("")
    ben.sees("Isolde Varr is here", "#presence")


def test_a_file_far_too_large_gets_a_page_that_says_so(person, tmp_path):
    ada = person("Ada", java_script_enabled=False)  # a script would refuse to send it
    ada.page.goto("/fighters/new/d20/")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.page.get_by_label("Fighter's name").fill("Ash")
    (file := tmp_path / "face.png").write_bytes(bytes(2 * LARGEST_UPLOAD))
    ada.page.locator("#id_upload").set_input_files(file)
    ada.page.get_by_label("Fighter's name").press("Enter")
    ada.sees("A picture can be up to 20 MB.")

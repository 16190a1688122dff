"""What must hold on each ASGI server, and that only a real one can show."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

import pytest
import requests
from PIL import Image
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from characters.portraits import LARGEST_FILE
from config.bodies import LARGEST_UPLOAD, MEGABYTE
from config.servers import LARGEST_FRAME
from fights.models import LONGEST_POST
from tests.server import ROOT, Server

A_LONG_FIGHT = f"""
from fights.models import Fight
from tests import cast
fight = cast.begun(cast.guest("Ada"), cast.guest("Ben"))
Fight.objects.update(watch_secret="open")
for _ in range(30):
    cast.post(fight, 0, text="é" * {LONGEST_POST})
"""


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def server(request, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server")).start("--server", request.param)
    server.run("shell", "--command", A_LONG_FIGHT)
    yield server
    server.stop()
    assert "Traceback" not in server.log


def watch(server):
    return connect(f"ws://127.0.0.1:{server.port}/watch/open/socket", max_size=None, proxy=None)


@pytest.mark.long
def test_a_reader_who_missed_megabytes_gets_them_all(server):
    with watch(server) as socket:
        posts = []
        for frame in map(json.loads, socket):
            posts += frame.get("posts", [])
            if frame.get("more") is False:
                break
    assert [len(post["text"]) for post in posts] == [LONGEST_POST] * 30


def test_a_socket_that_says_too_much_is_closed(server):
    with watch(server) as socket:
        socket.send("x" * (LARGEST_FRAME + 1))
        with pytest.raises(ConnectionClosedError):
            list(socket)


def test_a_stylesheet_comes_compressed_and_is_kept_for_good(server):
    address = re.search(r'href="(/static/[^"]+\.css)"', requests.get(server.url, timeout=30).text)[1]
    headers = requests.get(server.url + address, timeout=30).headers
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_a_long_export_arrives_whole(server):
    export = requests.get(f"{server.url}/watch/open/export/fight.txt", timeout=60)
    assert export.text.count("é") == 30 * LONGEST_POST


FILES = {"Content-Type": "multipart/form-data; boundary=x"}


@pytest.mark.parametrize("expectation", [{}, {"Expect": "100-continue"}])
def test_a_body_that_says_it_is_too_large_is_refused_before_any_of_it_comes(server, expectation):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", "/api/v1/guests", headers={"Content-Length": 100 * MEGABYTE, **expectation})
        reply = connection.getresponse()
        assert reply.status == 413
        assert json.load(reply) == {"detail": "That is over 2.5 MB, which is too much to send at once."}


def test_a_body_in_chunks_is_refused_before_it_ends(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", "/", headers={"Transfer-Encoding": "chunked", "HX-Request": "true", **FILES})
        for _ in range(LARGEST_UPLOAD // MEGABYTE + 1):
            connection.send(b"%x\r\n%b\r\n" % (MEGABYTE, bytes(MEGABYTE)))
        reply = connection.getresponse()
        assert (reply.status, reply.headers["Content-Type"]) == (413, "text/plain; charset=utf-8")
        assert reply.read().endswith(b"A picture can be up to 20 MB.")


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_browser_that_sends_it_all_before_listening_gets_a_page(server, in_chunks):
    body = bytes(30 * MEGABYTE)
    headers = {"Accept": "text/html", **FILES}
    reply = requests.post(server.url, iter([body]) if in_chunks else body, headers=headers, timeout=30)
    assert reply.status_code == 413
    assert "<h1>Too large</h1>" in reply.text


def upload(server, picture):
    """Returns the builder, drawn again."""
    with requests.Session() as browser:
        url = f"{server.url}/fighters/new/d20/"
        browser.get(url, timeout=60)
        form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "description": "é" * 1000}
        return browser.post(url, form, files={"upload": ("face.png", picture)}, timeout=300)


def png(side):
    Image.new("RGBA", (side, side), "#8008").save(content := BytesIO(), "PNG")
    return content.getvalue()


def test_the_largest_portrait_is_taken(server):
    assert "/portraits/" in upload(server, png(10).ljust(LARGEST_FILE, b"\0")).text


def photo(size, mode, kind, **how):
    """Padded to the largest file, with a box that HEIC skips."""
    Image.new(mode, size, "teal").save(content := BytesIO(), kind, **how)
    padding = LARGEST_FILE - content.tell()
    return content.getvalue() + (padding.to_bytes(4) + b"free").ljust(padding, b"\0")


@pytest.fixture(scope="module")
def photos():
    """The largest that is taken, of each form that is costly to decode."""
    return [
        photo((8192, 6144), "RGB", "HEIF", enc_params={"preset": "ultrafast"}, tile_size=512),
        photo((8192, 6144), "RGB", "JPEG", progressive=True, subsampling=0),
        photo((8192, 6144), "RGBA", "PNG"),
        photo((4600, 3540), "RGB", "WEBP", method=0),
    ]


@pytest.mark.long
def test_twelve_photos_at_once_take_under_600_mb(server, photos):
    def peak():
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) * 1024

    before, sent = peak(), photos * 3
    with ThreadPoolExecutor(len(sent)) as threads:
        assert all("/portraits/" in reply.text for reply in threads.map(partial(upload, server), sent))
    print(f"The peak went from {before / 1e6:.0f} MB to {peak() / 1e6:.0f}")
    assert peak() < 600e6


def test_a_second_process_on_one_sqlite_folder_is_refused(server):
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        server.run("serve", "--port", str(server.port))
    assert f"Another `riposte serve` is using {server.folder / 'data'}" in refusal.value.stderr
    assert requests.get(f"{server.url}/healthz", timeout=30).ok


IDLE_SECONDS = {
    "daphne": "print(module.BoundedFactory(None).buildProtocol(None).timeOut)",
    "uvicorn": "module.AnnouncedServer.run = lambda self: print(self.config.timeout_keep_alive)\n"
    "module.serve(None, '127.0.0.1', 0, None)",
}


@pytest.mark.parametrize("name", IDLE_SECONDS)
def test_an_idle_connection_outlasts_the_two_minutes_that_caddy_keeps_it(name):
    script = f"from config.servers import {name} as module\n{IDLE_SECONDS[name]}"
    assert int(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT)) > 120

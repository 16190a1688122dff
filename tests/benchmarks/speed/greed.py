"""One player's slow requests. Each function prepares one, which then says whether it was served or refused."""

import json
import secrets
from io import BytesIO

from PIL import Image

from tests.benchmarks.speed.forms import form_with, inputs
from tests.benchmarks.speed.prose import SLOWEST_PROSE
from tests.benchmarks.speed.sockets import Reader
from tests.benchmarks.speed.web import Failed

SERVED_OR_REFUSED = (200, 429)
TOO_FAST = 4429


def was_served(reply, proof):
    if reply.status == 200 and proof not in reply.text:
        raise Failed(f"A slow request was answered without {proof!r}: {reply.text[:300]}")
    return reply.status == 200


async def previews(table):
    async def ask(number):
        form = {"text": SLOWEST_PROSE + secrets.token_hex(4)}
        return was_served(await table.writer.fetch("/preview/", form, expect=SERVED_OR_REFUSED), "&gt;a")

    return ask


async def odds(table):
    tab = table.writer
    tab.form |= {"move1.action": ["chain"]}
    await tab.redraw()
    [tree] = (name for name in tab.form if name.endswith(".move"))
    form = {name: value for name, value in tab.form.items() if name.startswith(("seat", "seen", "move"))}
    form |= {tree: "combo", tree.removesuffix("move") + "level": 5}

    async def ask(number):
        return was_served(await tab.fetch(f"{tab.path}odds/", form, expect=SERVED_OR_REFUSED), "histogram")

    return ask


async def exports(table):
    async def ask(number):
        reply = await table.writer.browser.get(f"{table.writer.path}export/fight.html", expect=SERVED_OR_REFUSED)
        return was_served(reply, "&gt;a")

    return ask


async def pictures(table):
    browser, path, boundary = table.writer.browser, "/fighters/new/ego/?from=0", secrets.token_hex()
    Image.new("RGB", (5000, 5000), "teal").save(picture := BytesIO(), "PNG")
    form = inputs(form_with((await browser.get(path)).text, 'name="upload"'))
    parts = [(f'name="{name}"', value.encode()) for name, values in form.items() for value in values]
    parts.append(('name="upload"; filename="large.png"\r\nContent-Type: image/png', picture.getvalue()))
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {h}\r\n\r\n".encode() + v + b"\r\n" for h, v in parts
    )
    body += f"--{boundary}--\r\n".encode()
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}

    async def ask(number):
        """A refusal may also come as the form again, with a message."""
        return (await browser.ask("POST", path, body, headers, expect=(302, *SERVED_OR_REFUSED))).status == 302

    if not await ask(0):
        raise Failed("A lone picture was not taken.")
    return ask


class Latecomer(Reader):
    def hear(self, text):
        frame = json.loads(text)
        if frame["type"] == "news" and not frame["more"]:
            self.is_ready.set()


async def catching_up(table):
    async def ask(number):
        reader = Latecomer(table.watch_address(number, after=number % table.writer.change), table.writer.identity)
        try:
            await reader.open()
        except Failed:
            if reader.socket.close_rcvd and reader.socket.close_rcvd.code == TOO_FAST:
                return False
            raise
        finally:
            reader.close()
        return True

    return ask


KINDS = {kind.__name__: kind for kind in (previews, odds, exports, pictures, catching_up)}
USUAL = ("previews", "odds", "exports")
NEED_SLOW_POSTS = ("exports", "catching_up")

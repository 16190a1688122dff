"""Stand-ins, on loopback, for a push service, Discord, a mail server and a subscribed browser."""

import json
import os
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Semaphore, Thread
from types import SimpleNamespace

import http_ece
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode


class WebService(ThreadingHTTPServer):
    """Records what it is sent, and answers with `replies` until they run out: a status, headers, and maybe a body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Recorder)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received, self.replies = [], []
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class Recorder(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.received.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        status, headers, *said = self.server.replies.pop(0) if self.server.replies else (201, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.writelines(said)

    def log_message(self, *line):
        pass


def discord_error(status, code):
    return status, {"Content-Type": "application/json"}, json.dumps({"message": "No.", "code": code}).encode()


class MailServer(Controller):
    def __init__(self, **how):
        super().__init__(self, hostname="127.0.0.1", port=0, server_hostname="localhost", ready_timeout=30, **how)
        self.received, self.replies, self.replies_to_recipients = [], [], []
        self.arrivals = Semaphore(0)
        self.start()

    def _trigger_server(self):
        self.port = self.server.sockets[0].getsockname()[1]  # aiosmtpd would go on using port 0
        super()._trigger_server()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.replies_to_recipients:
            return self.replies_to_recipients.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.replies:
            return self.replies.pop(0)
        letter = message_from_bytes(envelope.content, policy=policy.default)
        self.received.append(SimpleNamespace(to=envelope.rcpt_tos, raw=envelope.content, letter=letter))
        self.arrivals.release()
        return "250 OK"


class Subscriber:
    """A browser's half of the encryption."""

    def __init__(self):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": urlsafe_base64_encode(public), "auth": urlsafe_base64_encode(self.auth)}

    def read(self, push):
        return json.loads(http_ece.decrypt(push.body, private_key=self.key, auth_secret=self.auth))

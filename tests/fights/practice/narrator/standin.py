"""A stand-in, on loopback, for a server of chat completions."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Semaphore, Thread
from types import SimpleNamespace

WORDS = "I vault the table that you overturned"


def completion(content, finish_reason="stop", **message):
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **message}}
    return json.dumps({"object": "chat.completion", "choices": [choice | {"finish_reason": finish_reason}]}).encode()


class ModelServer(ThreadingHTTPServer):
    """Answers with `status` and `body`, but only while `may_answer` is set. With no body, it goes on from `WORDS`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1/chat/completions"
        self.status, self.body, self.trickles = 200, None, False
        self.received, self.arrivals, self.may_answer = [], Semaphore(0), Event()
        self.may_answer.set()
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def told(self):
        """All the text of the latest request."""
        return "\n".join(message["content"] for message in self.received[-1].json["messages"])

    def stop(self):
        self.may_answer.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        earlier = len(server.received)
        server.received.append(SimpleNamespace(path=self.path, headers=self.headers, json=json.loads(body)))
        server.arrivals.release()
        with suppress(OSError):  # the client may have given up
            if not server.trickles:
                server.may_answer.wait(60)
            self.send_response(server.status)
            self.send_header("Location", server.url)
            self.end_headers()
            while not server.may_answer.wait(0.05):
                self.wfile.write(b" " * 1024)
            self.wfile.write(server.body or completion(WORDS + ", and again" * earlier))

    def log_message(self, *line):
        pass

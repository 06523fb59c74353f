"""A stand-in for Discord's webhooks, on loopback. It keeps to their documented limits and answers."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit

TOKEN = "hushHUSH_hush-token"
ROUTE = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")


class Discord(ThreadingHTTPServer):
    """`faults` lists what to do to the next requests that write: a status with its body, "mute" or "hang"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.messages, self.requests, self.faults, self.deleted = {}, [], [], set()
        self.ids, self.released, self.headers = count(1000), threading.Event(), {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()

    def address(self, webhook=1):
        return f"{self.origin}/api/webhooks/{webhook}/{TOKEN}"

    def channel(self, webhook=1):
        return [text for of, text in list(self.messages.values()) if of == webhook]

    def methods(self):
        return [method for method, _query, _body in self.requests]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def answer(self, status, body=None, headers=None):
        content = json.dumps(body).encode() if body else b""
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **self.server.headers, **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def serve(self):
        server, address = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        server.requests.append((self.command, parse_qs(address.query), body))
        fault = server.faults.pop(0) if server.faults and self.command != "GET" else None
        if isinstance(fault, tuple):
            return self.answer(*fault)
        answer = self.act(address, body) if fault != "hang" else None
        if fault:
            # A mute one has acted on the request, and a hanging one has not. Neither ever answers.
            return server.released.wait(60)
        return self.answer(*answer)

    def act(self, address, body):
        server = self.server
        webhook, token, message = ROUTE.fullmatch(address.path).groups()
        if int(webhook) in server.deleted:
            return 404, {"code": 10015, "message": "Unknown Webhook"}
        if token != TOKEN:
            return 401, {"code": 50027, "message": "Invalid Webhook Token"}
        if self.command == "GET":
            return 200, {"id": webhook}
        if message and server.messages.get(message, [None])[0] != int(webhook):
            return 404, {"code": 10008, "message": "Unknown Message"}
        if self.command == "DELETE":
            del server.messages[message]
            return (204,)
        if not 0 < len(body.get("content", "")) <= 2000:
            return 400, {"code": 50035, "message": "Invalid Form Body"}
        message = message or str(next(server.ids))
        server.messages[message] = (int(webhook), body["content"])
        return (200, {"id": message}) if self.command == "PATCH" or "wait=true" in address.query else (204,)

    do_GET = do_POST = do_PATCH = do_DELETE = serve  # noqa: N815

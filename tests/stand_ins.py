"""A push or chat service and a mail server, on loopback, that do as a test tells them."""

import asyncio
import email
import email.policy
import json
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import http_ece
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from tests.servers import free_port


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(
            SimpleNamespace(path=self.path, headers=self.headers, body=body)
        )
        self.server.answering.wait()
        self.send_response(self.server.status)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *args):
        pass


class WebService(ThreadingHTTPServer):
    """Clear `answering` to have it hang."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.status, self.headers, self.requests, self.connections = 201, {}, [], 0
        self.answering = threading.Event()
        self.answering.set()

    def verify_request(self, *args):
        self.connections += 1
        return True

    def handle_error(self, *args):
        """The site has stopped waiting for an answer."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.005]).start()
        return self

    def __exit__(self, *error):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def take(self, path):
        """The requests to this path since it was last asked."""
        found = [each for each in self.requests if each.path == path]
        self.requests[:] = [each for each in self.requests if each.path != path]
        return found


class Phone:
    """A browser's subscription, with the key that decrypts what is pushed to it."""

    def __init__(self, service):
        self.service, self.path = service, f"/push/{secrets.token_hex(8)}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": service.origin + self.path,
            "p256dh": urlsafe_base64_encode(public),
            "auth": urlsafe_base64_encode(self._auth),
        }

    def take(self):
        return [
            json.loads(http_ece.decrypt(each.body, private_key=self._key, auth_secret=self._auth))
            for each in self.service.take(self.path)
        ]

    def titles(self):
        return [each["title"] for each in self.take()]


class MailServer:
    """`reply` is its answer to a recipient. While `is_hanging` it gives none."""

    def __init__(self):
        self.reply, self.is_hanging, self.asked, self.messages = "250 OK", False, 0, []
        self.port = free_port()
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="stand-in")

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.asked += 1
        while self.is_hanging:
            await asyncio.sleep(0.02)
        if self.reply.startswith("2"):
            envelope.rcpt_tos.append(address)
        return self.reply

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"

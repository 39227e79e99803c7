"""A chat server's webhook and a mail server, on loopback."""

import email
import email.policy
import json
import socketserver
import threading

from tests.fakes.server import Answer, FakeServer

TOKEN = "constructed-hook-token"


class Chat(FakeServer):
    def __init__(self):
        super().__init__()
        self.address, self.accepted = f"{self.url}/{TOKEN}", []

    def answer(self, asked):
        self.accepted.append(json.loads(asked.body))
        return Answer("ok")

    def take(self):
        """What has been posted as Discord would be, since it was last asked."""
        taken, self.accepted = self.accepted, []
        return [message["content"] for message in taken]


class _Session(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 constructed\r\n")
        for line in self.rfile:
            reply, verb = b"250 ok", line[:4].upper()
            if verb == b"MAIL" and self.server.is_refusing:
                reply = b"451 try later"
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                lines = (each.removeprefix(b".") for each in iter(self.rfile.readline, b".\r\n"))
                self.server.accepted.append(email.message_from_bytes(b"".join(lines), policy=email.policy.default))
            elif verb == b"QUIT":
                reply = b"221 bye"
            self.wfile.write(reply + b"\r\n")


class Mail(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Session)
        self.accepted, self.is_refusing = [], False
        self.address = f"mailto://127.0.0.1:{self.server_address[1]}?from=hopper@example.org&to=desk@example.org"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def take(self):
        """The subject and text of each message since it was last asked."""
        taken, self.accepted = self.accepted, []
        assert all(message.get_content_type() == "text/plain" for message in taken)
        return [(message["Subject"], message.get_content().replace("\r\n", "\n").strip()) for message in taken]

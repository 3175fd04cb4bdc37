"""Servers in processes of their own, on loopback, and clients that type lines at them."""

import json
import multiprocessing
import socket
from contextlib import contextmanager

from helpers import EXAMPLES

HOST = "127.0.0.1"
PATIENCE_SECONDS = 60
HEADS_UP = EXAMPLES / "heads-up.game"


class Forked:
    """A call in a child process, since a run redirects output and seeds global state."""

    def __init__(self, function, *args, **settings):
        def run():
            try:
                outcome = function(*args, **settings)
            except Exception as error:
                outcome = error
            self.tell(outcome)

        self._pipe, theirs = multiprocessing.Pipe()
        self.tell = theirs.send
        if "on_listen" in settings:
            settings["on_listen"] = self.tell
        self.process = multiprocessing.get_context("fork").Process(target=run)
        self.process.start()
        theirs.close()

    def result(self):
        assert self._pipe.poll(PATIENCE_SECONDS)
        outcome = self._pipe.recv()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.join()
        self._pipe.close()


@contextmanager
def serving(serve, *args, **settings):
    """The server, with its `ports`, once it listens."""
    with Forked(serve, *args, on_listen=None, **settings) as server:
        server.ports = server.result()
        server.port = server.ports[0]
        yield server


class Netcat:
    def __init__(self, port, *lines):
        self.socket = socket.create_connection((HOST, port), PATIENCE_SECONDS)
        self.file = self.socket.makefile("rb")
        self.heard = []
        self.type(*lines)

    def type(self, *lines):
        texts = [json.dumps(line) if isinstance(line, dict) else line for line in lines]
        # In one piece, so that no clock can run out between them.
        self.socket.sendall("".join(f"{text}\n" for text in texts).encode())

    def line(self):
        return self.file.readline().decode()

    def until(self, *kinds):
        """The next JSON message of one of these types."""
        while True:
            self.heard.append(message := json.loads(self.line()))
            if message["type"] in kinds:
                return message

    def call_down(self):
        while (message := self.until("act", "end"))["type"] == "act":
            self.type({"action": "call"})
        return message

    def close(self):
        self.file.close()
        self.socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

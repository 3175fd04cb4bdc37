"""Lines of bytes over a socket or a pair of file descriptors, with deadlines and a length limit."""

import math
import os
import select
import socket
from time import monotonic
from typing import Self

from feltwork.workers.fault import Foul

LINE_LIMIT_BYTES = 1 << 20
_READ_BYTES = 1 << 16
_LONGEST_POLL_SECONDS = 3_600.0  # `poll` takes an int of milliseconds


class Line:
    """One end of a connection, which it owns. Deadlines are times of `time.monotonic`.

    It stays usable after a late line. A hang-up, an endless line or a far end that has stopped
    reading closes it, and every later call raises an `exit` Foul.
    """

    def __init__(self, reading: int, writing: int, limit: int = LINE_LIMIT_BYTES) -> None:
        self.closed = False
        self._reading, self._writing, self._limit = reading, writing, limit
        self._buffer = bytearray()
        os.set_blocking(writing, False)
        self._blocks = os.get_blocking(reading)
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(reading, select.POLLIN)
        self._writable.register(writing, select.POLLOUT)

    @classmethod
    def over(cls, connection: socket.socket, limit: int = LINE_LIMIT_BYTES) -> Self:
        """Take the socket over: from now on, close the Line."""
        if connection.family in (socket.AF_INET, socket.AF_INET6):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        descriptor = connection.detach()
        return cls(descriptor, descriptor, limit)

    def fileno(self) -> int:
        return self._reading

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            for descriptor in {self._reading, self._writing}:
                os.close(descriptor)

    def send(self, data: bytes, deadline: float = math.inf) -> None:
        """Write whole lines, each with its line end."""
        while not self.closed:
            try:
                data = data[os.write(self._writing, data) :]
            except BlockingIOError:
                pass
            except OSError:
                break
            if not data:
                return
            if not _wait(self._writable, deadline):
                self.close()
                raise Foul("timeout", "It has stopped reading what it is sent.")
        raise self._hung_up()

    def receive(self, deadline: float = math.inf) -> bytes | None:
        """The next line without its line end, or None if the deadline comes first."""
        buffer, searched, end = self._buffer, 0, -1
        while not buffer or (
            (end := buffer.find(b"\n", searched)) < 0 and len(buffer) <= self._limit
        ):
            if self.closed:
                raise self._hung_up()
            searched = len(buffer)
            if (deadline < math.inf or not self._blocks) and not _wait(self._readable, deadline):
                return None
            try:
                data = os.read(self._reading, _READ_BYTES)
            except BlockingIOError:
                continue
            except OSError:
                data = b""
            if not data:
                raise self._hung_up()
            if not buffer and data.find(b"\n") == len(data) - 1 <= self._limit:  # the usual case
                return data[:-1].removesuffix(b"\r")
            buffer += data
        if not 0 <= end <= self._limit:
            buffer.clear()
            self.close()
            raise Foul("illegal", f"It sent a line of over {self._limit:,} bytes.", costly=True)
        line = bytes(buffer[:end])
        del buffer[: end + 1]
        return line.removesuffix(b"\r")

    def _hung_up(self) -> Foul:
        self.close()
        return Foul("exit", "It closed the connection.", costly=True)


def _wait(poller: "select.poll", deadline: float) -> bool:
    while (left := deadline - monotonic()) > _LONGEST_POLL_SECONDS:
        if poller.poll(1_000 * _LONGEST_POLL_SECONDS):
            return True
    return bool(poller.poll(1_000 * left if left > 0 else 0))

"""Listens for players, and keeps those without a seat from holding up the rest."""

import selectors
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Protocol

from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.text import quote

LOOPBACK = "127.0.0.1"
MAX_PORT = 65_535
MAX_PENDING_CONNECTIONS = 64  # past this, the one that has waited longest is dropped
GREETING_LIMIT_BYTES = 4_096  # all that a connection may send before it has a seat
CONNECT_SECONDS = 10.0
PARTING_SECONDS = 0.5  # for the other side to read our last lines, and close
_TICK_SECONDS = 0.1


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any free one."""
    whole("port", port, 0, MAX_PORT)
    if not host:  # the system would take it for every address
        raise InputError("The host is empty. To listen on every address, give 0.0.0.0.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=MAX_PENDING_CONNECTIONS)
    except (OSError, TypeError) as error:
        raise InputError(f"Cannot listen on {quote(host)}, port {port}: {_why(error)}.") from None


def connect_to(host: str, port: int) -> socket.socket:
    whole("port", port, 1, MAX_PORT)
    try:
        connection = socket.create_connection((host, port), CONNECT_SECONDS)
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot connect to {quote(host)}, port {port}: {_why(error)}.") from None
    _tune(connection)
    return connection


def _why(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).partition(" (while")[0]


def _tune(connection: socket.socket) -> None:
    connection.setblocking(False)
    with suppress(OSError):  # it is closed already, which the first read will find
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)


def hang_up(connections: Sequence[socket.socket], seconds: float = PARTING_SECONDS) -> None:
    """Close, once the other sides have: closing on unread input can destroy our last lines."""
    for connection in connections:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_WR)
    deadline = monotonic() + seconds
    for connection in connections:
        with connection, suppress(OSError):
            connection.settimeout(max(deadline - monotonic(), 0))
            while connection.recv(1 << 16) and (left := deadline - monotonic()) > 0:
                connection.settimeout(left)


class Handshake(Protocol):
    """What a protocol says to newcomers."""

    def greeting(self) -> bytes: ...
    def refusal(self, why: str) -> bytes: ...
    def admit(self, line: str, port: int, taken: Sequence[int]) -> tuple[int, bytes] | None:
        """A seat and a welcome for one who sent `line` to the listener numbered `port`.

        None skips the line, and InputError turns the sender away.
        """


@dataclass
class _Arrival:
    port: int
    address: str
    deadline: float
    line: bytes = b""
    sent: int = 0
    seat: int | None = None


class Lobby:
    """One thread serves everyone here, and never waits for any one connection."""

    def __init__(
        self, handshake: Handshake, patience: float, notice: Callable[[str], None]
    ) -> None:
        """`patience` is the seconds that a newcomer has to ask for a seat."""
        self._handshake, self._patience, self._notice = handshake, patience, notice
        self._arrivals: dict[socket.socket, _Arrival] = {}
        self._selector = selectors.DefaultSelector()

    def fill(
        self, listeners: Sequence[socket.socket], seats: int, wait: float | None
    ) -> dict[int, socket.socket]:
        """A connection for each seat. The listeners are then closed."""
        give_up, seated = monotonic() + (wait or float("inf")), {}
        try:
            for port, listener in enumerate(listeners):
                listener.setblocking(False)
                self._selector.register(listener, selectors.EVENT_READ, port)
            while len(self._seated()) < seats:
                if monotonic() > give_up:
                    came = f"{len(self._seated())} of {seats} players came"
                    raise InputError(f"Only {came} within {wait:g} s.")
                self._serve(listeners)
            seated = self._seated()
            return seated
        finally:
            for listener in listeners:
                listener.close()
            for connection in self._arrivals.keys() - seated.values():
                self._drop(connection, "The table is full." if seated else "The server stopped.")
            self._selector.close()

    def _seated(self) -> dict[int, socket.socket]:
        return {v.seat: c for c, v in self._arrivals.items() if v.seat is not None}

    def _pending(self) -> list[socket.socket]:
        return [connection for connection, v in self._arrivals.items() if v.seat is None]

    def _serve(self, listeners: Sequence[socket.socket]) -> None:
        ready = {key.fileobj for key, _ in self._selector.select(_TICK_SECONDS)}
        # Those who have left go first, so that their seats are free again.
        for connection in (*self._seated().values(), *self._pending()):
            try:
                if connection in ready:
                    self._hear(connection, self._arrivals[connection])
            except (OSError, EOFError):
                self._drop(connection, "It closed the connection.")
            except InputError as error:
                self._drop(connection, str(error))
        for connection in self._pending():
            if self._arrivals[connection].deadline < monotonic():
                self._drop(connection, f"It did not ask for a seat within {self._patience:g} s.")
        for port, listener in enumerate(listeners):
            if listener in ready:
                with suppress(OSError):  # it left again at once
                    self._accept(listener, port)

    def _accept(self, listener: socket.socket, port: int) -> None:
        connection, address = listener.accept()
        _tune(connection)
        if len(pending := self._pending()) >= MAX_PENDING_CONNECTIONS:
            self._drop(pending[0], f"Over {MAX_PENDING_CONNECTIONS} connections are waiting.")
        self._arrivals[connection] = _Arrival(port, address[0], monotonic() + self._patience)
        self._selector.register(connection, selectors.EVENT_READ)
        connection.send(self._handshake.greeting())

    def _hear(self, connection: socket.socket, arrival: _Arrival) -> None:
        # Only up to the end of a line is taken: what follows belongs to the game.
        if not (waiting := connection.recv(GREETING_LIMIT_BYTES, socket.MSG_PEEK)):
            raise EOFError
        if arrival.seat is not None:
            self._selector.unregister(connection)
            return
        piece = connection.recv(waiting.find(b"\n") + 1 or len(waiting))
        arrival.line, arrival.sent = arrival.line + piece, arrival.sent + len(piece)
        if arrival.sent > GREETING_LIMIT_BYTES:
            raise InputError(f"It sent over {GREETING_LIMIT_BYTES:,} bytes before it had a seat.")
        if not piece.endswith(b"\n"):
            return
        line, arrival.line = arrival.line.decode("utf-8-sig", "replace").strip(), b""
        if line and (admitted := self._handshake.admit(line, arrival.port, list(self._seated()))):
            arrival.seat, welcome = admitted
            connection.send(welcome)
            self._notice(f"Seat {arrival.seat + 1} is taken from {arrival.address}.")

    def _drop(self, connection: socket.socket, why: str) -> None:
        arrival = self._arrivals.pop(connection)
        with suppress(KeyError):
            self._selector.unregister(connection)
        with suppress(OSError):
            connection.send(self._handshake.refusal(why))
        hang_up([connection], 0)
        who = "a connection" if arrival.seat is None else f"seat {arrival.seat + 1}"
        self._notice(f"Dropped {who} from {arrival.address}: {why}")

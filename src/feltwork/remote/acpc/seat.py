"""An ACPC player as the dealer sees it: its greeting, and then a bot that reads its replies."""

from collections.abc import Mapping, Sequence
from time import monotonic

from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.bot import Bot
from feltwork.games.table import Table
from feltwork.games.view import View
from feltwork.net import acpc
from feltwork.net.lines import Line
from feltwork.net.link import Silence
from feltwork.remote.seats import Notice
from feltwork.text import quote
from feltwork.workers.clock import Clock
from feltwork.workers.fault import Foul

MAX_IGNORED_LINES = 100  # for one move, comments apart


class AcpcHandshake:
    """Each port leads to one seat."""

    def __init__(self, seats: Mapping[int, int]) -> None:
        self._seats = seats

    def greeting(self) -> bytes:
        return b""

    def refusal(self, why: str) -> bytes:
        return acpc.comment(why)

    def admit(self, line: str, port: int, taken: Sequence[int]) -> tuple[int, bytes] | None:
        if acpc.is_comment(line):
            return None
        acpc.check_version(line)
        if self._seats[port] in taken:
            raise InputError("This seat is taken.")
        return self._seats[port], b""


class AcpcSeat(Bot):
    def __init__(self, name: str, line: Line, clock: Clock, notice: Notice) -> None:
        self._name, self._line, self._clock, self._notice = name, line, clock, notice
        self._foul: Foul | None = None  # in sending; it becomes a fault at the next move

    def show(self, table: Table, state: str) -> None:
        self._table, self._asked = table, state
        self._send(acpc.pack(state))

    def act(self, view: View) -> Action:
        started = monotonic()
        try:
            if self._foul:
                raise self._foul
            reply = self._reply(self._clock.allowance())
        except Foul as foul:
            self._send(acpc.comment(f"Fault ({foul.kind}): {foul.message}"))
            raise
        finally:
            self._clock.spend(monotonic() - started)
        if reply.repair:
            self._notice(f"{self._name}: {reply.repair}")
        return reply.action

    def _send(self, data: bytes) -> None:
        started = monotonic()
        try:
            self._line.send(data, started + self._clock.allowance())
            self._clock.spend(monotonic() - started)
        except Foul as foul:
            self._foul = self._foul or foul

    def _reply(self, seconds: float) -> acpc.Reply:
        deadline, ignored, last = monotonic() + seconds, 0, ""
        while (raw := self._line.receive(deadline)) is not None:
            text = raw.decode(errors="replace").strip()
            if text and not acpc.is_comment(text):
                if reply := acpc.read_reply(text, self._asked, self._table):
                    return reply
                last = f" It sent {quote(text)}, which does not answer {quote(self._asked)}."
                if not ignored:
                    self._notice(f"{self._name} is still to act.{last}")
                if (ignored := ignored + 1) >= MAX_IGNORED_LINES:
                    raise Foul("illegal", f"No answer in {ignored} lines.{last}", costly=True)
            if monotonic() > deadline:
                break
        raise Silence(f"No answer within {seconds:g} s.{last}")

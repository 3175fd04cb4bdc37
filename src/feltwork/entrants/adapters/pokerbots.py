"""Seats a bot written for MIT Pokerbots, by speaking to it as mitpokerbots/engine does.

The adapter runs in the bot's own process and starts the program as its child. So the clock, the
memory limit and the log are those of any isolated bot.
"""

import json
import math
import os
import resource
import select
import socket
import subprocess
import weakref
from contextlib import suppress
from typing import NoReturn

from feltwork.cards.card import Cards
from feltwork.entrants.adapters.relay import Relay
from feltwork.entrants.program import Program
from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.event import RAISES, Event
from feltwork.games.hand import Hand
from feltwork.games.setup import Setup
from feltwork.games.view import View
from feltwork.net.lines import Line
from feltwork.net.lobby import LOOPBACK
from feltwork.text import printable
from feltwork.workers.fault import Foul

SOURCE = f"{__name__}:PokerbotsBot"
PRESET = "pokerbots"
BLINDS = (2, 1)  # by seat; every skeleton has them built in
USUAL_CLOCK_SECONDS = 30.0  # that the bot is told it has, where no time bank runs
QUIT_SECONDS = 0.4
CONNECT_POLL_SECONDS = 0.05
_CODES = {"fold": "F", "call": "C", "check": "K"}


class PokerbotsBot(Relay):
    """`command` is the `run` of its commands.json, as JSON. It runs in the working folder."""

    def __init__(self, command: str) -> None:
        words = Program(tuple(json.loads(command)), os.getcwd()).argv
        with socket.create_server((LOOPBACK, 0)) as server:
            try:
                self._process = subprocess.Popen(
                    [*words, str(server.getsockname()[1])], preexec_fn=_lift_data_limit
                )
            except OSError as error:
                raise InputError(f"Cannot run {printable(words[0])}: {error.strerror}.") from None
            while not select.select([server], [], [], CONNECT_POLL_SECONDS)[0]:
                if self._process.poll() is not None:
                    self._exit()
            self._line = Line.over(server.accept()[0])
        weakref.finalize(self, _quit, self._line, self._process)
        self._clauses: list[str] = []  # that the bot has not been sent yet

    def begin(self, setup: Setup, names: tuple[str, ...], seat: int) -> None:
        why = unfit_for(setup)
        if why:
            raise Foul("illegal", why)
        self._seat, self._all_in = seat, False
        self._board: Cards = ()
        self._clauses = [f"P{1 - seat}"]  # its player 0 is the small blind

    def tell(self, event: Event) -> None:
        self._all_in |= event.all_in
        if event.kind == "hole" and event.seat == self._seat:
            self._clauses.append(f"H{_listed(event.cards)}")
        elif event.kind in RAISES:
            self._clauses.append(f"R{event.to}")
        elif event.kind in _CODES:
            self._clauses.append(_CODES[event.kind])
        elif event.kind == "board":
            self._board += event.cards
            self._clauses.append(f"B{_listed(self._board)}")
            # After an all-in, its engine has both players check each street that is left.
            for seat in range(2) if self._all_in else ():
                if seat == self._seat:
                    self._ask()
                self._clauses.append("K")

    def answer(self, view: View) -> Action:
        reply = self._ask()
        code = reply[:1]
        if code == "F" and view.to_call:
            return view.fold()
        if code == ("C" if view.to_call else "K"):
            return view.call()
        with suppress(ValueError):
            if (
                code == "R"
                and view.can_raise
                and view.min_raise <= int(reply[1:]) <= view.max_raise
            ):
                return view.raise_to(int(reply[1:]))
        return self.overrule(reply, view)

    def end(self, hand: Hand) -> None:
        if shown := hand.shown[1 - self._seat]:
            self._clauses.append(f"O{_listed(shown)}")
        self._clauses.append(f"D{(hand.nets or (0, 0))[self._seat]}")
        self._ask()

    def _ask(self) -> str:
        """Send what is new after the game clock, and wait for the reply."""
        bank = self.time_left().bank
        clock = USUAL_CLOCK_SECONDS if math.isinf(bank) else bank
        clauses, self._clauses = [f"T{clock:.3f}", *self._clauses], []
        try:
            self._line.send(f"{' '.join(clauses)}\n".encode())
            return (self._line.receive() or b"").decode(errors="replace").strip()
        except Foul as foul:
            if foul.kind != "exit":
                raise
            self._exit()

    def _exit(self) -> NoReturn:
        """End as the program has, so that the fault gives its status and its last output."""
        try:
            status = self._process.wait(QUIT_SECONDS)
        except subprocess.TimeoutExpired:
            raise Foul("exit", "It closed the connection.", costly=True) from None
        os._exit(status if status >= 0 else 128 - status)  # a signal, as a shell reports it


def unfit_for(setup: Setup) -> str:
    """Why a Pokerbots skeleton could not follow this hand. Empty if it can."""
    plain = setup.betting == "nolimit" and setup.blinds == BLINDS and not any(setup.antes)
    if plain and len(set(setup.stacks)) == 1:
        return ""
    return f"A Pokerbots bot plays heads-up no-limit with blinds of 1/2. Use --game {PRESET}."


def _listed(cards: Cards) -> str:
    return ",".join(map(str, cards))


def _lift_data_limit() -> None:
    """That cap is sized for Python. A JVM asks for far more than it uses, which alone counts."""
    hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    resource.setrlimit(resource.RLIMIT_DATA, (hard, hard))


def _quit(line: Line, process: "subprocess.Popen[bytes]") -> None:
    with suppress(Foul, subprocess.TimeoutExpired):
        line.send(b"Q\n")
        process.wait(QUIT_SECONDS)
    line.close()

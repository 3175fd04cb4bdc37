"""The server's end of one game, whose dealer is a process of its own."""

import subprocess
import threading
from contextlib import suppress
from multiprocessing.connection import Pipe

from feltwork.errors import InputError
from feltwork.web.dealer import Order
from feltwork.web.refusals import Missing, Stale
from feltwork.web.turn import HINT, LEAVE, Turn
from feltwork.workers.processes import spawn

PARTING_SECONDS = 2.0  # for a dealer to end its bots, before it is killed
ENDED = "This game has ended. Its finished hands are kept."


class Game:
    """Starts its dealer when it is first needed, and again from the saved file if that one ends.

    `title` and `in_hand` describe a saved game until then.
    """

    def __init__(self, order: Order, title: str = "", in_hand: bool = False) -> None:
        self.order, self.title, self.over = order, title, False
        self._in_hand = in_hand
        self._new = not order.file.exists()
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None

    def now(self) -> Turn:
        """Waits for any move that is under way."""
        with self._lock:
            if not self.running:
                self._start()
            return self._turn

    def move(self, number: int, text: str) -> tuple[Turn, str]:
        """Play `text` at turn `number`. Returns the turn that follows, and any hint asked for."""
        with self._lock:
            text = " ".join(text.lower().split())
            if number != (turn := self.now()).number:
                raise Stale(_why_late(number, text, turn))
            answer = self._ask(text)
            return self._turn, str(answer) if text == HINT else ""

    def leave(self) -> None:
        """End the game for good. A hand in progress counts as folded."""
        with self._lock:
            with suppress(Missing):
                if self.running or self._in_hand:
                    self.now()
                    self._ask(LEAVE)
            self.close()
            self.order.file.unlink(missing_ok=True)

    def close(self) -> None:
        """End the dealer. The game stays saved."""
        process, self._process = self._process, None
        if process is None:
            return
        if self._lock.acquire(blocking=False):  # else a bot is thinking, and nobody will wait
            self._pipe.close()
            self._lock.release()
        try:
            process.wait(PARTING_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()

    def _start(self) -> None:
        if not (self._new or self.order.file.exists()):
            self.over = True
            raise Missing(ENDED)
        self._new = False
        self._pipe, theirs = Pipe()
        with theirs:
            self._process = spawn("feltwork.web.dealer:main", theirs.fileno())
        try:
            self._ask(self.order)
        except BaseException:
            self.close()
            raise

    def _ask(self, message: object) -> object:
        try:
            self._pipe.send(message)
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self.close()
            raise Missing("The game's process has ended. Reload the page to go on.") from None
        if isinstance(answer, InputError):
            raise answer
        if isinstance(answer, Turn):
            self._turn, self.title, self.over = answer, answer.title, bool(answer.standings)
            self._in_hand = answer.offer is not None
        return answer


def _why_late(number: int, text: str, turn: Turn) -> str:
    if number != turn.number - 1:
        return "The game has moved on since that turn."
    if text == turn.last_move:
        return "That move was already played."
    return f"You had already played {turn.last_move!r} at that turn, and the game has moved on."

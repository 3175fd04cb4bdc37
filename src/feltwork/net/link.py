"""The host's end of a connection to one bot: the greeting, then questions on the clock."""

from contextlib import suppress
from itertools import count
from time import monotonic
from typing import get_args

from feltwork.net.lines import Line
from feltwork.net.messages import PROTOCOL, GameName, Message, clean, pack, unpack
from feltwork.text import quote
from feltwork.workers.fault import FaultKind, Foul

NAME_LIMIT_CHARS = 80
ERROR_LIMIT_CHARS = 100_000
NOTICE_SECONDS = 1.0


class Silence(Foul):
    """No answer came in time."""

    def __init__(self, message: str) -> None:
        super().__init__("timeout", message)


class Refusal(Foul):
    """The far end cannot play at all: the wrong game or version, or a bot that does not load."""

    def __init__(self, message: str) -> None:
        super().__init__("exit", message, costly=True)


class Link:
    """Every method but `notify` raises Foul when the far end does wrong."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.hello: Message = {}  # as the bot sent it: `token` and the like are not checked here
        self.name = ""
        self.game: GameName = "holdem"
        self.confirms = False  # it answers news as well as questions
        self.tables = count()
        self._asked = 0
        self._out_of_step = False

    def greet(self, game: GameName, seconds: float, **more: object) -> None:
        """Exchange hellos. `game` is then the one that the bot plays, which may be the other."""
        hello = {"type": "hello", "protocol": PROTOCOL, "game": game, **more}
        self.meet(self.ask(hello, seconds), game)

    def meet(self, hello: Message, game: GameName) -> None:
        """Take the bot's answer to a hello."""
        self.hello, self.game = hello, game_in(hello, game)
        self.name = clean(hello.get("name", ""), NAME_LIMIT_CHARS)
        self.confirms = hello.get("confirms") is True

    def ask(self, message: Message, seconds: float, setup_line: bytes = b"") -> Message:
        """Send a question, after any lines that need no answer, and wait for its answer."""
        deadline = monotonic() + seconds
        if self._out_of_step:  # what has come in by now is for an earlier question
            while monotonic() < deadline and self.line.receive(0) is not None:
                pass
        self._asked = message["id"] = self._asked + 1
        self.line.send(setup_line + pack(message), deadline)
        return self.answer(seconds, deadline)

    def answer(self, seconds: float, deadline: float) -> Message:
        """The answer to the latest question. Blank lines and late answers are passed over."""
        self._out_of_step = True
        while (line := self.line.receive(deadline)) is not None:
            if line.strip():
                answer = unpack(line)
                if answer.get("id", self._asked) == self._asked:
                    self._out_of_step = False
                    if "error" in answer:
                        raise _reported_error(answer)
                    return answer
            if monotonic() > deadline:
                break
        raise Silence(f"No answer within {seconds:g} s.")

    def tell(self, message: Message, seconds: float) -> Message:
        """Send news. Returns its confirmation, if the bot gives those."""
        if self.confirms:
            return self.ask(message, seconds)
        self.line.send(pack(message), monotonic() + seconds)
        return {}

    def notify(self, kind: str, /, **values: object) -> None:
        """Send a message that is never answered, such as `fault` or `end`, if it can be sent."""
        with suppress(Foul):
            self.line.send(pack({"type": kind, **values}), monotonic() + NOTICE_SECONDS)


def game_in(hello: Message, offered: GameName) -> GameName:
    """The game that a bot's hello names. Raises Refusal if it is no hello of this protocol."""
    if (version := hello.get("protocol")) != PROTOCOL or type(version) is not int:
        raise Refusal(f'Its hello must have "protocol":{PROTOCOL}, not {quote(version)}.')
    game: GameName = hello.get("game", offered)
    if game not in get_args(GameName):
        raise Refusal(f'"game" must be "holdem" or "bitpoker", not {quote(game)}.')
    return game


def _reported_error(answer: Message) -> Foul:
    kind, message = answer.get("kind"), clean(answer["error"], ERROR_LIMIT_CHARS)
    if kind == "refused":
        return Refusal(message)
    if answer.get("fatal") is True:
        return Foul("exit", message, costly=True)
    return Foul(kind if kind in get_args(FaultKind) else "exception", message)  # type: ignore[arg-type]

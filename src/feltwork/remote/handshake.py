"""Who gets which seat at a TCPoker table."""

from collections.abc import Mapping, Sequence
from hmac import compare_digest

from feltwork.errors import InputError
from feltwork.net.link import game_in
from feltwork.net.messages import PROTOCOL, GameName, Message, pack, unpack
from feltwork.remote.seats import Seat, checked_name
from feltwork.workers.fault import Foul

EXAMPLE = f'Send {{"protocol":{PROTOCOL},"name":"Ann"}}.'


class PokerHandshake:
    def __init__(self, seats: Mapping[int, Seat], game: GameName, **about: object) -> None:
        """`about` goes into the server's hello."""
        self.hellos: dict[int, Message] = {}  # by seat, without the tokens
        self._seats, self._game, self._about = seats, game, about

    def greeting(self) -> bytes:
        hello = {"type": "hello", "protocol": PROTOCOL, "game": self._game}
        return pack({**hello, **self._about, "id": 0})

    def refusal(self, why: str) -> bytes:
        return pack({"type": "end", "error": why})

    def admit(self, line: str, port: int, taken: Sequence[int]) -> tuple[int, bytes]:
        try:
            hello = unpack(line.encode())
        except Foul:  # not quoted back: it may hold a token, and a refusal is also a notice
            raise InputError(f"The first line is not a JSON object. {EXAMPLE}") from None
        try:
            if game_in(hello, self._game) != self._game:
                raise InputError(f"This table plays {self._game}.")
        except Foul as foul:
            raise InputError(f"{foul} {EXAMPLE}") from None
        if hello.get("name") not in (None, ""):
            hello["name"] = checked_name(hello["name"])
        seat = self._seat(hello.pop("token", None), hello.get("name"), taken)
        self.hellos[seat] = hello
        waiting = len(self._seats) - len(taken) - 1
        return seat, pack({"type": "seated", "waiting_for": waiting})

    def _seat(self, token: object, name: str | None, taken: Sequence[int]) -> int:
        seats = self._seats
        if not any(terms.token for terms in seats.values()):
            token = None
        fitting = [seat for seat, terms in seats.items() if _opens(token, terms)]
        free = [seat for seat in fitting if seat not in taken]
        if not free and token is None:
            raise InputError("The free seats need a token.")
        if not free:
            raise InputError("That token's seat is taken." if fitting else "That token is wrong.")
        # Its own seat by name, else one that is kept for nobody, else any.
        return min(free, key=lambda s: (not name or seats[s].name != name, bool(seats[s].name)))


def _opens(token: object, terms: Seat) -> bool:
    if not isinstance(token, str) or terms.token is None:
        return token is None and terms.token is None
    return compare_digest(token.encode(errors="replace"), terms.token.encode())

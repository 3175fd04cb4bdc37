"""A hold'em view as messages, and back. What holds for a whole hand is sent once, as `setup`."""

from functools import lru_cache
from typing import Any

from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.games.action import FOLD
from feltwork.games.engine import advance, opening
from feltwork.games.setup import Setup, Stage
from feltwork.games.situation import Context
from feltwork.games.view import View
from feltwork.net.messages import Message, pack
from feltwork.net.records import read_cards, read_record, read_setup, write_cards, write_record

MOST_SEATINGS = 256  # that both sides remember; a sit-and-go has at most 54


class ViewWriter:
    """The host's side of one table. A `brief` one writes only what the client cannot work out."""

    def __init__(self, table: int, brief: bool = False) -> None:
        self._table, self._brief = table, brief
        self._sent: dict[tuple[str, ...], tuple[Setup, Stage | None]] = {}  # by seating
        self._hole: Cards | None = None
        self._board: Cards | None = None
        self._context: Context | None = None
        self._history: list[tuple[int, int, str, int]] = []

    def write(self, kind: str, view: View) -> tuple[bytes, Message]:
        """The `setup` line if this is a new hand, and the question."""
        context, state, setup_line = view._context, view._state, b""
        question: Message = {"type": kind}
        if context is not self._context:
            self._context, self._history = context, []
            setup, names, _, stage = context
            if self._brief and self._sent.get(names) == (setup, stage):
                question["again"] = names
            else:
                if names not in self._sent and len(self._sent) >= MOST_SEATINGS:
                    self._sent.clear()
                self._sent[names] = setup, stage
                setup_line = _setup_line(self._table, setup, names, stage)
            self._hole = self._board = None
        history, steps = self._history, state.steps
        sent = len(history)
        for past in context[2][sent + 1 : steps + 1]:
            move = past.last
            history.append((move.street, move.seat, move.kind, move.to))
        if self._brief:
            question["steps"], question["moves"] = steps, history[sent:]
            if view.hole != self._hole:
                self._hole, question["hole"] = view.hole, write_cards(view.hole)
            if view.board != self._board:
                self._board, question["board"] = view.board, write_cards(view.board)
            return setup_line, question
        return setup_line, {
            "type": kind,
            "hole": write_cards(view.hole),
            "board": write_cards(view.board),
            "pot": state.pot,
            "to_call": state.to_call,
            "min_raise": state.min_raise,
            "max_raise": state.max_raise,
            "seat": state.turn,
            "street": state.street,
            "stacks": state.stacks,
            "bets": state.bets,
            "history": history[:steps],
        }


@lru_cache(maxsize=256)
def _setup_line(table: int, setup: object, names: tuple[str, ...], stage: Stage | None) -> bytes:
    about = {"setup": write_record(setup), "tournament": stage and write_record(stage)}
    return pack({"type": "setup", "names": names, **about, "table": table})


class ViewReader:
    """The client's side of one table. The views of a hand share their states, as a Table's do."""

    def __init__(self) -> None:
        self._setups: dict[tuple[str, ...], tuple[Setup, Betting, Stage | None]] = {}  # by seating
        self._context: Context | None = None
        self._history: list[Any] = []
        self._hole: Cards = ()
        self._board: Cards = ()

    def set_up(self, message: Message) -> None:
        setup, stage = read_setup(message["setup"]), message.get("tournament")
        names = tuple(map(str, message["names"]))
        if len(names) != len(setup.stacks):
            raise ValueError("the names do not match the seats")
        if names not in self._setups and len(self._setups) >= MOST_SEATINGS:
            self._setups.clear()
        self._setups[names] = setup, opening(setup), stage and read_record(Stage, stage)
        self._begin(names)

    def _begin(self, names: tuple[str, ...]) -> None:
        setup, start, stage = self._setups[names]
        self._context, self._history = (setup, names, [start], stage), []

    def read(self, message: Message) -> View:
        if "again" in message:
            self._begin(tuple(message["again"]))
        if self._context is None:
            raise ValueError("no setup came first")
        states = self._context[2]
        if "moves" in message:
            moves, steps = message["moves"], message["steps"]
        else:
            history, known = message["history"], self._history
            if history[: len(known)] != known[: len(history)]:
                raise ValueError("the history has changed")
            moves, steps = history[len(known) :], len(history)
            known += moves
        for _, _, kind, to in moves:
            if kind in ("check", "call") and states[-1].turn >= 0:
                states.append(states[-1].call())
            elif kind == "fold":
                states.append(advance(states[-1], FOLD))
            else:  # the host may be following an ACPC dealer, whose rules allow more
                states.append(states[-1].force_raise(to))
        if "hole" in message:
            self._hole = read_cards(message["hole"])
        if "board" in message:
            self._board = read_cards(message["board"])
        if states[steps].turn < 0:
            raise ValueError("the betting is over")
        return View(self._context, states[steps], self._board, self._hole)

"""Seats a PyPokerEngine player, and sends it the messages that its own engine would."""

import inspect
from collections.abc import Callable
from importlib import import_module
from numbers import Real
from typing import Any, ClassVar, TypeGuard

from feltwork.cards.card import Cards
from feltwork.entrants.adapters.pypokerengine_round import (
    FOLDED,
    SHOWDOWN,
    STREET_NAMES,
    Data,
    Round,
    card_names,
    uuid_of,
)
from feltwork.entrants.adapters.relay import Relay
from feltwork.games.action import Action
from feltwork.games.event import DECISIONS, RAISES, Event
from feltwork.games.hand import Hand
from feltwork.games.setup import Setup
from feltwork.games.view import View
from feltwork.text import quote
from feltwork.workers.fault import Foul

BASE_CLASS = "BasePokerPlayer"
FACTORY = "setup_ai"  # the function by which a file names its player, as PyPokerGUI has it
MAX_ROUND = 1_000  # bots are not told how long a sitting is, and by default none is longer
NO_RAISE = (-1, -1)


def is_player_class(value: object) -> TypeGuard[type]:
    """Whether `value` extends BasePokerPlayer. The library need not be installed to ask."""
    return isinstance(value, type) and any(c.__name__ == BASE_CLASS for c in value.__mro__[1:])


def adapted(make: Callable[..., Any]) -> "type[PyPokerEngineBot]":
    """A `Bot` class for the players that `make`, a class or a function, returns.

    Call it while the bot's folder is in scope, as that may hold its own copy of the library.
    """
    members = {
        "_make": staticmethod(make),
        "_evaluator": import_module("pypokerengine.engine.hand_evaluator").HandEvaluator,
        "_card": import_module("pypokerengine.engine.card").Card,
        "__signature__": inspect.signature(make),  # for its options
    }
    return type(make.__name__, (PyPokerEngineBot,), members)


class PyPokerEngineBot(Relay):
    """Its `player` takes each sitting, or each sit-and-go, for one game."""

    _make: ClassVar[Callable[..., Any]]
    _evaluator: ClassVar[Any]
    _card: ClassVar[Any]

    def __init__(self, **options: object) -> None:
        self.player = type(self)._make(**options)
        self._chairs: list[str] = []
        self._rounds = 0
        self._hole: Cards = ()

    def begin(self, setup: Setup, names: tuple[str, ...], seat: int) -> None:
        new_game = not set(names) <= set(self._chairs)
        if new_game:  # PyPokerEngine's first hand has the button in its first chair
            self._chairs = list(names if len(names) == 2 else (names[-1], *names[:-1]))
            self._rounds = 0
        self._rounds += 1
        self._round, self._seat = Round(self._chairs, setup, names, self._rounds), seat
        if new_game:
            self.player.set_uuid(uuid_of(names[seat]))
            rule = {
                "initial_stack": setup.stacks[seat],
                "max_round": MAX_ROUND,
                "small_blind_amount": self._round.small_blind,
                "ante": min(setup.antes),
                "blind_structure": {},
            }
            about = {"player_num": len(names), "rule": rule, "seats": self._round.seats()}
            self._notify("game_start", game_information=about)

    def tell(self, event: Event) -> None:
        now = self._round
        if event.kind in ("ante", "blind"):
            now.play(event)
        elif event.kind == "hole":
            if event.seat == self._seat:
                self._hole = event.cards
            if event.seat == len(now.chair_of) - 1:  # all have been dealt
                hole = card_names(self._hole)
                self._notify(
                    "round_start", round_count=now.count, hole_card=hole, seats=now.seats()
                )
                self._start_street()
        elif event.kind == "board":
            now.advance(event.street)
            now.board += event.cards
            self._start_street()
        elif event.kind in DECISIONS:
            self._update(event)

    def answer(self, view: View) -> Action:
        now = self._round
        chair = now.chair_of[view.seat]
        least, most = now.raise_range(chair)
        if view.setup.betting != "nolimit":
            least, most = (view.min_raise, view.max_raise) if view.can_raise else NO_RAISE
        offered = NO_RAISE if most < least else (least, most)
        message = {
            "message_type": "ask_message",
            "hole_card": card_names(view.hole),
            "valid_actions": [
                {"action": "fold", "amount": 0},
                {"action": "call", "amount": now.price},
                {"action": "raise", "amount": dict(zip(("min", "max"), offered, strict=True))},
            ],
            "round_state": now.state(chair),
            "action_histories": {"action_histories": now.histories()},
        }
        declared = self.player.respond_to_ask(message)
        return _action(declared, view, now.price, least) or self.overrule(declared, view)

    def end(self, hand: Hand) -> None:
        now = self._round
        now.advance(SHOWDOWN)
        for chair, chips in zip(now.chair_of, hand.finishing_stacks or (), strict=False):
            now.stacks[chair] = chips
        by_chair = sorted(zip(now.chair_of, hand.holes, strict=True))
        still_in = [(chair, hole) for chair, hole in by_chair if now.states[chair] != FOLDED]
        hand_info = [
            {"uuid": now.uuids[chair], "hand": self._rank(hole, hand.board)}
            for chair, hole in still_in
            if hole and len(still_in) > 1
        ]
        seats, winners = now.seats(), sorted(now.chair_of[seat] for seat in hand.pots[0].winners)
        self._notify(
            "round_result",
            round_count=now.count,
            hand_info=hand_info,
            round_state=now.state(now.opener()),
            winners=[seats[chair] for chair in winners],
        )

    def _start_street(self) -> None:
        now = self._round
        state = now.state(now.opener())
        self._notify("street_start", round_state=state, street=STREET_NAMES[now.street])

    def _update(self, move: Event) -> None:
        now = self._round
        chair = now.chair_of[move.seat]
        kind, amount = ("raise", move.to) if move.kind in RAISES else ("call", now.price)
        if move.kind == "fold":
            kind, amount = "fold", 0
        now.play(move)
        self._notify(
            "game_update",
            action={"player_uuid": now.uuids[chair], "action": kind, "amount": amount},
            round_state=now.state(chair),
            action_histories={"action_histories": now.histories()},
        )

    def _rank(self, hole: Cards, board: Cards) -> Data:
        cards = ([self._card.from_str(name) for name in card_names(c)] for c in (hole, board))
        return dict(self._evaluator.gen_hand_rank_info(*cards))

    def _notify(self, kind: str, **values: object) -> None:
        self.player.receive_notification({"message_type": f"{kind}_message", **values})


def _action(declared: Any, view: View, price: int, least_raise: int) -> Action | None:
    """The nearest legal move to an answer. None if PyPokerEngine would take it for a fold."""
    if isinstance(declared, str):  # courses that play limit have a version without amounts
        declared = (declared, least_raise if declared == "raise" else price)
    pair = isinstance(declared, tuple | list) and len(declared) == 2
    kind, amount = declared if pair else (None, None)
    if kind == "fold":
        return view.fold()
    if kind not in ("call", "raise") or not isinstance(amount, Real):
        raise Foul(
            "illegal", f"declare_action gave {quote(declared)}, not a pair like ('call', 20)."
        )
    all_in = view.stacks[view.seat] + view.bets[view.seat]
    total = float(amount)
    if kind == "call" and (total == price or total >= all_in):
        return view.call()
    if kind == "raise" and (total == all_in or least_raise <= total <= all_in):
        if not view.can_raise:
            return view.call()
        return view.raise_to(min(max(int(total), view.min_raise), view.max_raise))
    return None

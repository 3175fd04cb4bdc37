"""The things that happen in a hand, and how they follow from its betting states."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.games.setup import Setup


class Street(IntEnum):
    """The betting rounds, in order. Each is also a number, from 0."""

    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3


STREETS = tuple(Street)
BOARD_CARDS = (0, 3, 4, 5)  # on the table, by street
DEALER = -1  # the seat of a board event

Decision: TypeAlias = Literal["fold", "check", "call", "bet", "raise"]
# Only poker sites have these: a blind that does not count as a bet, the cards of a board that
# is run again, what the house pays a player who gives up their claim to the pot, what such a
# player pays the house out of a pot that they then win, and what the house adds to the pot.
SiteKind: TypeAlias = Literal["dead", "rerun", "cashout", "risk", "drop"]
Kind: TypeAlias = (
    Decision | SiteKind | Literal["ante", "blind", "hole", "board", "return", "show", "muck", "win"]
)
DECISIONS: tuple[Decision, ...] = ("fold", "check", "call", "bet", "raise")
RAISES: tuple[Decision, ...] = ("bet", "raise")


class Event(NamedTuple):
    """One step of a hand. Read its fields by name: more may be added, and more kinds.

    `player`, in `seat`, did `kind` on `street`; for board cards the seat is -1. `amount` is the
    chips put in or taken out, and `to` the seat's total on the street. `cards` are those dealt
    or shown. `label` and `detail` are the reason that a bot gave for its action.
    """

    kind: Kind
    street: Street
    seat: int
    player: str
    amount: int = 0  # chips put in, or for `return`, `win` and `cashout` taken out
    to: int = 0  # the seat's total on this street
    all_in: bool = False
    cards: Cards = ()
    label: str = ""
    detail: str = ""

    def seen_by(self, seat: int) -> "Event":
        """This event without what `seat` may not know: another's hole cards or reasons."""
        if seat == self.seat:
            return self
        if self.kind == "hole":
            return Event("hole", self.street, self.seat, self.player)
        return self._replace(label="", detail="") if self.label or self.detail else self


# An Event from all its fields, in a third of the constructor's time.
_event: Callable[[tuple[object, ...]], Event] = partial(tuple.__new__, Event)


def opening_events(setup: Setup, names: Sequence[str], holes: Sequence[Cards]) -> Iterator[Event]:
    """The antes, the blinds and the hole cards."""
    antes, blinds = setup.posted()
    start, stacks = Street.PREFLOP, setup.stacks
    for seat, ante in enumerate(antes):
        if ante:
            yield Event("ante", start, seat, names[seat], ante, 0, ante == stacks[seat])
    for seat in (1, 0) if len(names) == 2 else range(len(names)):
        if blind := blinds[seat]:
            all_in = blind + antes[seat] == stacks[seat]
            yield Event("blind", start, seat, names[seat], blind, blind, all_in)
    for seat, hole in enumerate(holes):
        yield _event(("hole", start, seat, names[seat], 0, 0, False, hole, "", ""))


def decision_event(
    state: Betting, names: Sequence[str], label: str = "", detail: str = ""
) -> Event:
    """The move that led to `state`."""
    move = state.last
    where = (STREETS[move.street], move.seat, names[move.seat])
    return _event((move.kind, *where, move.added, move.to, move.all_in, (), label, detail))


def dealer_events(
    state: Betting, street: int, names: Sequence[str], board: Cards
) -> Iterator[Event]:
    """What the dealer did after a move on `street`: gave back a bet, or dealt the next street."""
    seat, chips = state.refund
    if chips:
        yield Event("return", STREETS[street], seat, names[seat], chips)
    yield from board_events(board, street, state.street)


def board_events(board: Cards, after: int, up_to: int) -> Iterator[Event]:
    """The streets dealt after one street and up to another, as far as `board` is known."""
    for street in STREETS[after + 1 : up_to + 1]:
        if len(board) >= BOARD_CARDS[street]:
            cards = board[BOARD_CARDS[street - 1] : BOARD_CARDS[street]]
            yield Event("board", street, DEALER, "", 0, 0, False, cards)

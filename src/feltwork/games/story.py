"""Turns betting states into the events that tell them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.games.event import BOARD_CARDS, DEALER, DECISIONS, STREETS, Event, Street
from feltwork.games.setup import Setup

# An Event from all its fields, in a third of the constructor's time.
_event: Callable[[tuple[object, ...]], Event] = partial(tuple.__new__, Event)


def dealing(setup: Setup, names: Sequence[str], holes: Sequence[Cards]) -> Iterator[Event]:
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


def decision(state: Betting, names: Sequence[str], label: str = "", detail: str = "") -> Event:
    """The move that led to `state`."""
    move, seat, street, added, to, all_in = state.last
    return _event(
        (DECISIONS[move], STREETS[street], seat, names[seat], added, to, all_in, (), label, detail)
    )


def aftermath(state: Betting, street: int, names: Sequence[str], board: Cards) -> Iterator[Event]:
    """What the dealer did after a move on `street`: gave back a bet, or dealt the next street."""
    seat, chips = state.refund
    if chips:
        yield Event("return", STREETS[street], seat, names[seat], chips)
    yield from board_cards(board, street, state.street)


def board_cards(board: Cards, after: int, up_to: int) -> Iterator[Event]:
    """The streets dealt after one street and up to another, as far as `board` is known."""
    for street in STREETS[after + 1 : up_to + 1]:
        if len(board) >= BOARD_CARDS[street]:
            cards = board[BOARD_CARDS[street - 1] : BOARD_CARDS[street]]
            yield Event("board", street, DEALER, "", 0, 0, False, cards)

"""The end of a hand: who shows, and who takes which pot."""

from collections.abc import Sequence
from typing import NamedTuple

from feltwork._native import Betting, evaluate
from feltwork.cards.card import Cards
from feltwork.games.hand import Pot


class Show(NamedTuple):
    """A seat's turn at the showdown. No cards is a muck."""

    seat: int
    cards: Cards


def rank_hands(state: Betting, holes: Sequence[Cards], board: Cards) -> list[int]:
    """A rank for each seat; it matters only for those still in."""
    ranks = [0] * len(holes)
    live = state.live
    if len(live) > 1:
        for seat in live:
            ranks[seat] = evaluate(holes[seat] + board)
    return ranks


def shows(
    state: Betting, holes: Sequence[Cards], ranks: Sequence[int], show_all: bool
) -> list[Show]:
    """The showdown in order. A beaten hand is mucked, unless someone is all-in."""
    live, stacks = state.live, state.stacks
    if len(live) < 2:
        return []
    everyone = show_all or any(stacks[seat] == 0 for seat in live)
    first = max(state.aggressor, 0)
    turns, best = [], 0
    for seat in sorted(live, key=lambda seat: seat < first):
        best = max(best, ranks[seat])
        turns.append(Show(seat, holes[seat] if everyone or ranks[seat] == best else ()))
    return turns


def award(state: Betting, ranks: Sequence[int]) -> tuple[Pot, ...]:
    """The main pot and the side pots, each with its winners by `ranks`."""
    pots = []
    for amount, seats in state.pots():
        best = max(ranks[seat] for seat in seats)
        pots.append(Pot(amount, seats, tuple(seat for seat in seats if ranks[seat] == best)))
    return tuple(pots)

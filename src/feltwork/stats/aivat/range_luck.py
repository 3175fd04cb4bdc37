"""AIVAT's imaginary observations: a hand scored over every hole that one seat could have held.

An observer sees all other holes. The hidden seat has a range, which its stated policy narrows move
by move. Each control variate is a change less its mean, given all that the observer knew before.
The last is the showing of the hole.
"""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from feltwork import _native
from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLES, hole_index, unblocked
from feltwork.cards.weights import Floats, Places, posterior, systematic_sample
from feltwork.games.event import Street
from feltwork.games.table import Table
from feltwork.stats.aivat.action_luck import ShowdownShares, action_luck
from feltwork.stats.aivat.choice import StatedMove
from feltwork.stats.aivat.luck import BOARD_COLUMNS, NATIVE_COLUMNS, range_hole_luck

# A range's luck with the board is taken over some of its holes: more as the pot grows.
HOLES_PER_BIG_BLIND = 2
FEWEST_HOLES, MOST_HOLES = 6, 64


@dataclass(frozen=True)
class HandLuck:
    """One hand's control variates, in chips by seat."""

    certain: Floats  # of the hidden hole and of all-ins, which needs no weight
    cards: Floats  # by seat and column, as in `Luck`
    actions: dict[int, Floats]  # by the seat that moved


def open_action_luck(
    table: Table, choices: Mapping[int, StatedMove], seed: int
) -> dict[int, Floats]:
    """The action columns of each seat, with every hole in sight. `choices` are by step."""
    rng = random.Random(seed)
    return _action_luck(table, choices, None, [np.ones(1)] * len(table.states), rng)


def range_luck(
    table: Table, choices: Mapping[int, StatedMove], hidden: int, seed: int, dead: Cards = ()
) -> HandLuck:
    """The control variates of the finished `table`, with the hole of seat `hidden` unseen.

    `choices` are the stated moves by step, `seed` is for sampling, and `dead` cards are left out of
    the deck.
    """
    observer, states = _Observer(table, hidden, seed, dead), table.states
    ranges = observer.ranges(choices)
    board = np.zeros((len(table.holes), NATIVE_COLUMNS))
    for before, state, weights in zip(states, states[1:], ranges[1:], strict=False):
        if state.street > before.street:
            board += observer.board_luck(state, weights)
    certain = np.zeros(len(board))
    if hidden in table.state.live and len(table.state.live) > 1:
        certain = table.finishing_stacks() - observer.showdown(ranges[-1])
    if len(table.state.live) > 1 and table.state.street < Street.RIVER:
        certain += observer.board_luck(table.state, ranges[-1])[:, -1]
    holes = np.tile(range_hole_luck(table.holes, hidden, ranges[0]), (len(board), 1))
    by_seat = _action_luck(table, choices, hidden, ranges, random.Random(seed + 1))
    return HandLuck(certain, np.hstack([board[:, BOARD_COLUMNS], holes]), by_seat)


def _action_luck(
    table: Table,
    choices: Mapping[int, StatedMove],
    hidden: int | None,
    ranges: list[Floats],
    rng: random.Random,
) -> dict[int, Floats]:
    by_seat: dict[int, Floats] = {}
    # Each street has its own seed, so that one bot's columns never depend on who else was asked.
    seeds, shares = [rng.getrandbits(64) for _ in Street], None
    for step, choice in choices.items():
        state, before, after = table.states[step], ranges[step], ranges[step + 1]
        if len(choice.actions) == 1:
            continue
        if state.turn == hidden and choice.by_hole is not None:
            shift = -choice.by_hole * before
        else:
            shift = -np.outer(choice.chances, after)
        shift[choice.taken] += after
        if shares is None or shares.street != state.street:
            shares = ShowdownShares(table, state.street, hidden, random.Random(seeds[state.street]))
        luck = action_luck(state, choice.actions, shift, shares)
        by_seat[state.turn] = by_seat.get(state.turn, 0.0) + luck
    return by_seat


class _Observer:
    """Knows all five cards of the board from the start, but only to rule holes out."""

    def __init__(self, table: Table, hidden: int, seed: int, dead: Cards) -> None:
        self._table, self._hidden, self._dead, self._rng = table, hidden, dead, random.Random(seed)
        reading = np.empty((2, len(HOLES)), np.int32)
        _native.read_board(table.board, reading)
        self._ranks = reading[0]

    def ranges(self, choices: Mapping[int, StatedMove]) -> list[Floats]:
        """The chance of each hole at each state. A move with no `range_policy` shows the hole."""
        table, hidden = self._table, self._hidden
        others = [card for seat, hole in enumerate(table.holes) if seat != hidden for card in hole]
        weights = unblocked((*others, *table.board, *self._dead)).astype(float)
        ranges = [weights / weights.sum()]
        for step, state in enumerate(table.states[:-1]):
            if state.turn != hidden:
                ranges.append(ranges[-1])
            elif (choice := choices.get(step)) and choice.by_hole is not None:
                ranges.append(posterior(ranges[-1], choice.by_hole[choice.taken]))
            else:
                ranges.append(np.eye(1, len(HOLES), hole_index(*table.holes[hidden]))[0])
        return ranges

    def showdown(self, weights: Floats) -> Floats:
        """The mean finishing stacks. Holes that rank alike among the others win alike."""
        table, hidden = self._table, self._hidden
        ranks = [int(self._ranks[hole_index(*hole)]) for hole in table.holes]
        others = np.sort(np.delete(ranks, hidden))
        places = others.searchsorted(self._ranks) + others.searchsorted(self._ranks, "right")
        stacks = np.zeros(len(ranks))
        for place, chance in enumerate(np.bincount(places, weights)):
            if chance:
                ranks[hidden] = int(self._ranks[np.where(places == place, weights, 0).argmax()])
                stacks += chance * np.array(table.state.settle(ranks))
        return stacks

    def board_luck(self, state: Betting, weights: Floats) -> Floats:
        """The native columns for the card that began this state's street, and for an all-in."""
        table, hidden, rng = self._table, self._hidden, self._rng
        wanted = HOLES_PER_BIG_BLIND * state.pot // table.setup.big_blind
        drawn, shares = self._draw(weights, min(max(wanted, FEWEST_HOLES), MOST_HOLES))
        holes, players = list(table.holes), [list(range(len(table.holes)))]
        rows = np.zeros((len(drawn), len(holes), NATIVE_COLUMNS))
        for hole, row in zip(drawn.tolist(), rows, strict=True):
            holes[hidden], seed = HOLES[hole], rng.getrandbits(63)
            _native.board_luck(tuple(holes), table.board, self._dead, seed, [[state]], players, row)
        return (shares @ rows.reshape(len(rows), -1)).reshape(rows.shape[1:])

    def _draw(self, weights: Floats, count: int) -> tuple[Places, Floats]:
        """Holes at even steps from the worst to the best, or all of them if there are no more."""
        if len(held := np.flatnonzero(weights)) <= count:
            return held, weights[held]
        drawn = systematic_sample(weights, self._order, count, self._rng.random())
        return drawn, np.full(count, 1 / count)

    @cached_property
    def _order(self) -> Places:
        return np.argsort(self._ranks, kind="stable")

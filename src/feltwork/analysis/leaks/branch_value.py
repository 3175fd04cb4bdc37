"""What a branch won, with as much luck taken out as can be without bias."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from feltwork._native import board_luck, evaluate
from feltwork.bots import BUILT_IN
from feltwork.bots.nash import Nash
from feltwork.cards.card import DECK, Cards
from feltwork.cards.holes import HOLES
from feltwork.cards.weights import posterior, systematic_sample
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.options import arguments
from feltwork.games.action import action_of
from feltwork.games.deck import Deal
from feltwork.games.event import BOARD_CARDS, Street
from feltwork.games.situation import Situation, situation_after, situation_at
from feltwork.games.table import Table
from feltwork.games.view import View, holding
from feltwork.models.model import Floats
from feltwork.models.reading import read, unblocked
from feltwork.stats.aivat.luck import BOARD_SHAPE, NATIVE_COLUMNS

# A card's luck is what it does to the pot share, times the pot and this much of the likely bets.
LATER_BETS_SHARE = 0.5
LUCK_HOLES = 6  # that stand for the opponent's range, in the luck of the board


class BranchValuer:
    """Against `nash`, whose strategy is known, a result is the mean over every hole that it would
    have played that way. Another bot's stated policy may be untrue, so its real hole counts.
    """

    def __init__(self, opponents: Sequence[Entrant], seed: int) -> None:
        self._rng, self._nash = random.Random(seed), None
        if len(opponents) == 1 and opponents[0].source == BUILT_IN["nash"]:
            options: dict[str, Any] = arguments(Nash, opponents[0].options)
            self._nash = Nash(**options)

    def gain(self, played: Table, branch: Table, seat: int, street: Street) -> float:
        """The chips by which `branch`, which parts from `played` on this street, is better."""
        seed = self._rng.getrandbits(63)
        return self._worth(branch, seat, street, seed) - self._worth(played, seat, street, seed)

    def redeals(self, view: View, count: int) -> Iterator[Deal]:
        """Other ways in which the unseen cards may lie. There are none if that is not known."""
        weights = self._range(view, view.seat, view.hole + view.board) if count else None
        for other in () if weights is None else _spread(weights, view.board, count, self._rng):
            unseen = [card for card in DECK if card not in view.hole + view.board + other]
            board = view.board + tuple(self._rng.sample(unseen, BOARD_CARDS[-1] - len(view.board)))
            yield (other, view.hole) if view.seat else (view.hole, other), board

    def _worth(self, table: Table, seat: int, street: Street, seed: int) -> float:
        start = table.setup.stacks[seat]
        end = situation_after(table.setup, table.names, table.states, table.board)
        weights = self._range(end, seat, table.holes[seat] + table.board)
        if weights is None:
            won = table.finishing_stacks()[seat] - start
            return won - _luck(table, table.holes, seat, street, seed)
        ranks, own = read(table.board).ranks, evaluate(table.holes[seat] + table.board)
        # Behind, level and ahead: the chance of each, and the finishing stack.
        chances = np.bincount(np.sign(own - ranks) + 1, weights, 3)
        pairs = ((mine, 2) if seat == 0 else (2, mine) for mine in (1, 2, 3))
        mean = float(chances @ [table.state.settle(pair)[seat] - start for pair in pairs])
        if street == Street.RIVER or (table.state.street == street and len(table.state.live) == 1):
            return mean
        holes = list(table.holes)
        for hole in _spread(weights, table.board, LUCK_HOLES, random.Random(seed)):
            holes[1 - seat] = hole
            mean -= _luck(table, holes, seat, street, seed) / LUCK_HOLES
        return mean

    def _range(self, now: Situation, seat: int, seen: Cards) -> Floats | None:
        """The chance of each hole of the seat's opponent, given its moves and the other cards."""
        if self._nash is None:
            return None
        likelihood = np.ones(len(HOLES))
        for step, event in enumerate(now.history):
            if event.seat != seat:
                view = holding(situation_at(now, step), ())
                likelihood *= self._nash.range_policy(view).get(action_of(event), 0.0)
        possible = unblocked(seen)  # None of them fits only if it ran out of time, and was folded.
        return posterior(likelihood, possible) if likelihood[possible].any() else None


def _spread(weights: Floats, board: Cards, count: int, rng: random.Random) -> list[Cards]:
    """A sample of a range, evenly spaced from its weakest hole to its strongest."""
    order = read(board).ranks.argsort()
    return [HOLES[place] for place in systematic_sample(weights, order, count, 1 - rng.random())]


def _luck(table: Table, holes: Sequence[Cards], seat: int, street: Street, seed: int) -> float:
    """The chips owed to the cards that came after this street. Their mean is zero."""
    seats = len(holes)
    luck = np.zeros((seats, NATIVE_COLUMNS))
    board_luck(tuple(holes), table.board, (), seed, [table.states], [[*range(seats)]], luck)
    by_pot, by_bets = luck[seat, :-1].reshape(BOARD_SHAPE)[street:, :, -1].sum(axis=0).tolist()
    return float(luck[seat, -1] + by_pot + LATER_BETS_SHARE * by_bets)

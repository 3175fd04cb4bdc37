"""What a branch won, with as much luck taken out as can be without bias."""

import random
from collections.abc import Iterator, Sequence
from pkgutil import resolve_name

import numpy as np

from feltwork._native import board_luck, evaluate
from feltwork.bots import BLUEPRINT_BOTS, BUILT_IN
from feltwork.bots.nash import Nash
from feltwork.cards.card import DECK, Cards
from feltwork.cards.holes import HOLES
from feltwork.cards.weights import posterior, systematic_sample
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.options import arguments
from feltwork.games.action import action_of
from feltwork.games.deck import Deal
from feltwork.games.event import BOARD_CARDS, Street
from feltwork.games.situation import (
    Situation,
    betting_of,
    situation_after,
    situation_at,
    states_of,
)
from feltwork.games.table import Table
from feltwork.games.view import View, holding
from feltwork.models.model import Floats
from feltwork.models.reading import read, unblocked
from feltwork.stats.aivat.luck import BOARD_SHAPE, NATIVE_COLUMNS

# A card's luck is what it does to the pot share, times the pot and this much of the likely bets.
LATER_BETS_SHARE = 0.5
LUCK_HOLES = 6  # that stand for the opponent's range, in the luck of the board


class BranchValuer:
    """Against a built-in bot whose strategy is known, a result is the mean over every hole that it
    would have played that way. Another bot's stated policy may be untrue, so its real hole counts.

    At a ring, that is done for the opponent who was last in the hand. The others keep their holes.
    """

    def __init__(self, opponents: Sequence[Entrant], seed: int) -> None:
        self._rng = random.Random(seed)
        self._known: dict[str, Nash] = {}
        for entrant in opponents:
            if entrant.source in [BUILT_IN[name] for name in BLUEPRINT_BOTS]:
                bot = resolve_name(str(entrant.source))
                self._known[entrant.name] = bot(**arguments(bot, entrant.options))

    def gain(self, played: Table, branch: Table, seat: int, street: Street) -> float:
        """The chips by which `branch`, which parts from `played` on this street, is better."""
        seed = self._rng.getrandbits(63)
        return self._worth(branch, seat, street, seed) - self._worth(played, seat, street, seed)

    def redeals(self, view: View, holes: Sequence[Cards], count: int) -> Iterator[Deal]:
        """Other ways in which the unseen cards may lie. There are none if that is not known.

        `holes` are the real ones, by seat.
        """
        other, dealt = _main_opponent(view, view.seat), list(holes)
        weights = self._range(view, other, holes) if count else None
        for hole in () if weights is None else _spread(weights, view.board, count, self._rng):
            dealt[other] = hole
            seen = set(view.board).union(*dealt)
            unseen = [card for card in DECK if card not in seen]
            board = view.board + tuple(self._rng.sample(unseen, BOARD_CARDS[-1] - len(view.board)))
            yield tuple(dealt), board

    def _worth(self, table: Table, seat: int, street: Street, seed: int) -> float:
        start, state = table.setup.stacks[seat], table.state
        last_street = max(each.last.street for each in table.states if each.last.seat == seat)
        folded_at_once = seat not in state.live and last_street == street
        if folded_at_once or (len(state.live) == 1 and state.last.street == street):
            return table.finishing_stacks()[seat] - start  # No card had a part in it.
        end = situation_after(table.setup, table.names, table.states, table.board)
        other = _main_opponent(end, seat)
        multiway = seat in state.live and len(state.live) > 2
        weights = None if multiway else self._range(end, other, table.holes, table.board)
        if weights is None:
            won = table.finishing_stacks()[seat] - start
            return won - _luck(table, table.holes, seat, street, seed)
        ranks, own = read(table.board).ranks, evaluate(table.holes[seat] + table.board)
        # Behind, level and ahead: the chance of each, and the finishing stack.
        chances = np.bincount(np.sign(own - ranks) + 1, weights, 3)
        showdowns = (
            [mine if s == seat else 2 for s in range(len(end.names))] for mine in (1, 2, 3)
        )
        mean = float(chances @ [state.settle(each)[seat] - start for each in showdowns])
        if street == Street.RIVER:
            return mean
        holes = list(table.holes)
        for hole in _spread(weights, table.board, LUCK_HOLES, random.Random(seed)):
            holes[other] = hole
            mean -= _luck(table, holes, seat, street, seed) / LUCK_HOLES
        return mean

    def _range(
        self, now: Situation, seat: int, holes: Sequence[Cards], board: Cards = ()
    ) -> Floats | None:
        """The chance of each hole for `seat`, given its moves, the other holes and the board."""
        if (bot := self._known.get(now.names[seat])) is None:
            return None
        likelihood = np.ones(len(HOLES))
        for step, state in enumerate(states_of(now)):
            if state.last.seat == seat:
                view = holding(situation_at(now, step), ())
                likelihood *= bot.range_policy(view).get(action_of(state.last), 0.0)
        seen = sum((hole for each, hole in enumerate(holes) if each != seat), board or now.board)
        possible = unblocked(seen)  # None of them fits only if it ran out of time, and was folded.
        return posterior(likelihood, possible) if likelihood[possible].any() else None


def _main_opponent(now: Situation, seat: int) -> int:
    """The seat's opponent who moved last, of those still in if there are any. It reads no card."""
    others = [each for each in betting_of(now).live if each != seat]
    movers = [state.last.seat for state in reversed(states_of(now)) if state.last.seat != seat]
    return next(each for each in movers + others if each in others or not others)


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

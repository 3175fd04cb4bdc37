"""Sparring partners: `nash`'s blueprint, bent into the four players that every table has."""

from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from feltwork.bots.nash import Nash
from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLES, hole_index, unblocked
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.view import View
from feltwork.games.words.write import verbs
from feltwork.solvers.playing.strategy import Mix, Strategy, strongest

RAISE_POTS = 0.75  # where the blueprint has no raise of its own
MOST_UNFOLDED = 0.7  # of the blueprint's folds
MOST_RAISES = 3  # On a street with so many, nobody raises more than the blueprint does.


class Bend(NamedTuple):
    """How a style departs from the blueprint."""

    width: float  # It goes on with this many times the holes, the strongest first.
    added_raises: float  # the share of the added holes that raise
    # Above 0, this share of checks and calls raise. Below 0, such a share of raises do not.
    aggression: float


class Partner(Nash):
    """Plays the blueprint with one bend before the flop and another after it."""

    bends: ClassVar[tuple[Bend, Bend]]

    def __init__(self) -> None:
        super().__init__(resolve=False)

    def _mix(self, view: View) -> Mix:
        return self._strategy(view).mix(hole_index(*view.hole), verbs(view))

    def _strategy(self, view: View) -> Strategy:
        before, after = self.bends
        own_raise = view.raise_pot(RAISE_POTS) if view.raises < MOST_RAISES else CALL
        bend = after if view.board else before
        return _bent(super()._strategy(view), bend, view.board, view.fold(), own_raise)


class Nit(Partner):
    """Plays about half as many hands as `nash`, seldom bluffs, and folds too much."""

    bends = (Bend(0.5, 0, 0), Bend(0.7, 0, -0.45))


class Lag(Partner):
    """Loose and aggressive: half as many hands again as `nash`, and more bets with them."""

    bends = (Bend(1.6, 0.85, 0.15), Bend(1.1, 0.4, 0.22))


class Station(Partner):
    """A calling station: limps and calls with half its hands, and raises only the best."""

    bends = (Bend(3.0, 0, -0.8), Bend(1.6, 0, -0.7))


class Maniac(Partner):
    """Raises most of its hands, and bets or raises on most streets."""

    bends = (Bend(4.5, 0.85, 0.6), Bend(1.4, 0.6, 0.5))


@lru_cache(maxsize=512)
def _bent(base: Strategy, bend: Bend, board: Cards, fold: Action, own_raise: Action) -> Strategy:
    """`fold` and `own_raise` are calls where the rules allow neither."""
    choices, nothing = base.choices(), np.zeros(len(HOLES))
    folds, calls = choices.pop(FOLD, nothing), choices.pop(CALL, nothing)
    raises = sum(choices.values(), nothing)
    usual = max(choices, key=lambda action: choices[action].sum(), default=own_raise)
    if own_raise is CALL:
        usual = CALL
    kept, more = raises, nothing  # of the blueprint's raises, and beyond them
    if fold is FOLD and bend.width < 1:
        share = strongest(calls + raises, board, bend.width) / np.maximum(calls + raises, 1e-12)
        calls, kept = calls * share, raises * share
    elif fold is FOLD:
        folding = max(float(folds[unblocked(board)].mean()), 1e-9)
        added = strongest(
            folds, board, min((bend.width - 1) * (1 - folding) / folding, MOST_UNFOLDED)
        )
        calls, more = calls + (1 - bend.added_raises) * added, bend.added_raises * added
    if bend.aggression > 0:
        calls, more = (1 - bend.aggression) * calls, more + bend.aggression * calls
    elif bend.aggression < 0:
        still = strongest(kept, board, 1 + bend.aggression)
        calls, kept = calls + kept - still, still
    bent = {fold: nothing, CALL: calls}
    bent |= {
        action: chance * kept / np.maximum(raises, 1e-12) for action, chance in choices.items()
    }
    bent[usual] = bent.get(usual, nothing) + more
    rest = 1 - sum(bent.values(), nothing)
    bent[fold] = bent[fold] + np.where(rest > 1e-9, rest, 0)
    bent = {action: np.maximum(chance, 0) for action, chance in bent.items() if chance.any()}
    return Strategy("bent blueprint", bent)

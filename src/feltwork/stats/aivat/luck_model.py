"""The AIVAT correction: winnings less a weighted sum of control variates.

The weights come from ridge regression on earlier sittings only. So however wrong they are, the
correction has a mean of zero, and the estimate is unbiased.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeAlias

import numpy as np

from feltwork.cards.weights import Floats
from feltwork.stats.aivat.luck import (
    BOARD_COLUMNS,
    BOARD_SHAPE,
    CELL_KINDS,
    COLUMNS,
    HOLE_TIERS,
    Luck,
)

Prior: TypeAlias = Callable[[], tuple[Floats, Floats]]  # the mean and covariance of some weights

# The ridge, as a normal prior on the weights. Spreads are standard deviations.
SHARE_WEIGHTS = (1.0, 0.5)  # by scale: a gain in equity is worth the pot, and some bets to come
SHARE_SPREAD = 0.25
CELL_SPREADS = (0.12, 0.15)  # by scale
HOLE_SPREAD = 0.4  # in standard deviations of a deal's result
STREET_CORRELATION = 0.7
OWN_VARIANCE = 0.2  # of a cell, beside what it shares with its neighbours

REFIT_GROWTH = 1.25  # refit when the rows have grown by this factor
MOST_LEARNING_ROWS = 100_000

# Whether the corrections pay is judged from counts, never from a clock, so that results repeat.
# The costs are those of the quickest bots, in microseconds; only their ratios matter.
TRIAL_DEALS = 1_500
HAND_COST, DECISION_COST, EQUITY_COST = 3.0, 0.7, 5.0
LUCK_HAND_COST, LUCK_BOARD_COST = 4.5, 0.02
TOLERATED_LOSS = 1.1


@cache
def _prior() -> tuple[Floats, Floats]:
    """The mean and covariance of the weights. Like cells and streets get like weights."""
    ahead, own, rival = CELL_KINDS
    # A weight is a sum of steps, one at each tier that its cell has reached.
    shared = np.where(ahead[:, None] == ahead, np.minimum.outer(own + 1, own + 1), 0)
    cells = shared * np.minimum.outer(rival + 1, rival + 1) / 6 + OWN_VARIANCE * np.eye(len(own))
    streets = STREET_CORRELATION + (1 - STREET_CORRELATION) * np.eye(BOARD_SHAPE[0])
    mean, board = np.zeros(BOARD_SHAPE), np.zeros(2 * BOARD_SHAPE)
    for scale, spread in enumerate(CELL_SPREADS):
        mean[:, scale, -1] = SHARE_WEIGHTS[scale]
        board[:, scale, -1, :, scale, -1] = SHARE_SPREAD**2 * streets
        board[:, scale, :-1, :, scale, :-1] = spread**2 * streets[:, None, :, None] * cells[:, None]
    steps = np.minimum.outer(*2 * [np.arange(1, HOLE_TIERS + 1)])
    holes = np.kron(steps, steps) / HOLE_TIERS + OWN_VARIANCE * np.eye(HOLE_TIERS**2)

    split, covariance = len(BOARD_COLUMNS), np.zeros((COLUMNS, COLUMNS))
    covariance[:split, :split] = board.reshape(mean.size, -1)[np.ix_(BOARD_COLUMNS, BOARD_COLUMNS)]
    covariance[split:, split:] = HOLE_SPREAD**2 * holes
    return np.append(mean.take(BOARD_COLUMNS), np.zeros(HOLE_TIERS**2)), covariance


@cache
def _whole_prior(extra_prior: Prior | None) -> tuple[Floats, Floats]:
    if extra_prior is None:
        return _prior()
    (mean, covariance), (more_mean, more_covariance) = _prior(), extra_prior()
    apart = np.zeros((len(mean), len(more_mean)))
    return np.append(mean, more_mean), np.block([[covariance, apart], [apart.T, more_covariance]])


class _Regression:
    """Ridge regression of one player's winnings on its control variates."""

    def __init__(self, extra_prior: Prior | None) -> None:
        self._prior = _whole_prior(extra_prior)
        self.weights = self._prior[0]
        self._gram, self._moment = np.zeros_like(self._prior[1]), np.zeros_like(self.weights)
        self._rows = self._fitted_rows = 0
        self._sum = self._squared_errors = 0.0

    @property
    def learning(self) -> bool:
        return self._rows < MOST_LEARNING_ROWS

    def learn(self, luck: Floats, won: Floats) -> None:
        """Add rows of control variates and winnings, and refit if enough have come."""
        prior_mean, covariance = self._prior
        unexplained = won - luck @ prior_mean
        self._rows += len(won)
        self._sum += float(unexplained.sum())
        mean = self._sum / self._rows
        self._squared_errors += float(np.sum((won - luck @ self.weights - mean) ** 2))
        self._gram += luck.T @ luck
        self._moment += luck.T @ (unexplained - mean)
        noise = self._squared_errors / self._rows
        if self._rows >= max(REFIT_GROWTH * self._fitted_rows, 10) and noise > 1e-6:
            self._fitted_rows = self._rows
            covariance = covariance.copy()
            covariance[len(BOARD_COLUMNS) : COLUMNS] *= noise  # HOLE_SPREAD is relative to it
            # The posterior mean of the weights, in a form that needs no inverse of the prior.
            system = covariance @ self._gram + noise * np.eye(len(prior_mean))
            self.weights = prior_mean + np.linalg.solve(system, covariance @ self._moment)


class LuckModel:
    """Fits each player's weights for the control variates, and subtracts their weighted sum.

    `wanted` turns False, for good, once the corrections cost more time than they save.
    """

    def __init__(self, extra_prior: Prior | None = None) -> None:
        """`extra_prior` is the prior of any columns after those of the cards."""
        self._extra_prior = extra_prior
        self.wanted = True
        self.hands = 0  # that were corrected
        self._players: list[_Regression] = []
        self._rows = 0
        self._sums: Floats | float = 0.0  # [raw or corrected, sum or sum of squares, player]
        self._play_cost = self._luck_cost = 0.0

    def remove(self, won: Floats, luck: Luck) -> Floats:
        """`won`, in chips by row and player, less the AIVAT correction for `luck`.

        The weights are refitted on these rows only afterwards.
        """
        if not self._players:
            self._players = [_Regression(self._extra_prior) for _ in range(luck.columns.shape[1])]
        # Rounding keeps a correction that cancels exactly from leaving floating-point error.
        corrected: Floats = won - np.round(self._correction(luck), 6)
        for player, regression in enumerate(self._players):
            if regression.learning:
                columns = luck.columns[:, player].astype(float)
                regression.learn(columns, won[:, player] - luck.all_ins[:, player])
        both = np.array([won, corrected])
        self._sums = self._sums + np.stack([both.sum(axis=1), (both * both).sum(axis=1)], axis=1)
        self._rows += len(won)
        self._luck_cost += LUCK_BOARD_COST * luck.boards
        return corrected

    def condensed(self, luck: Luck) -> Luck:
        """Luck to the same effect in `remove`. Once the weights are final, it has no columns."""
        if not self._players or self._players[0].learning:
            return luck
        return replace(luck, all_ins=self._correction(luck), columns=luck.columns[..., :0])

    def _correction(self, luck: Luck) -> Floats:
        if not luck.columns.size:
            return luck.all_ins
        removed = np.zeros_like(luck.all_ins)
        for player, regression in enumerate(self._players):
            removed[:, player] = luck.columns[:, player].astype(float) @ regression.weights
        # One player's good luck is the others' bad luck, so the estimates add up to zero.
        if removed.shape[1] == 2:
            removed[:, 1] = -removed[:, 0]
        elif removed.shape[1] > 2:
            removed -= removed.mean(axis=1, keepdims=True)
        return removed + luck.all_ins

    def count_work(self, hands: int, decisions: int, equities: int) -> None:
        """Count the play of the sitting just corrected, and decide whether to go on."""
        self.hands += hands
        self._play_cost += HAND_COST * hands + DECISION_COST * decisions + EQUITY_COST * equities
        self._luck_cost += LUCK_HAND_COST * hands
        sums = np.asarray(self._sums)
        before, after = (sums[:, 1] - sums[:, 0] ** 2 / self._rows).sum(axis=1)
        slowdown = 1 + self._luck_cost / self._play_cost
        if self._rows >= TRIAL_DEALS and after * slowdown >= TOLERATED_LOSS * before - 1e-6:
            self.wanted = False

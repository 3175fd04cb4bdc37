"""Safe re-solving (Burch, Johanson and Bowling, 2014; Brown and Sandholm, 2017)."""

from typing import NamedTuple

import numpy as np

from feltwork.cards.card import Cards
from feltwork.cards.holes import HOLES
from feltwork.cards.weights import Floats
from feltwork.solvers.cfr.tree import Tree
from feltwork.solvers.postflop.subgame import Subgame, unblocked_reach


class Entry(NamedTuple):
    """How player 1 comes to a gadget game. Each field is by hole.

    Attributes:
        sure: the weight with which he always enters, which is the best guess at his range.
        optional: the further weight with which he may.
        alternatives: what he wins if he stays out, in the unit of the tree's stakes.
    """

    sure: Floats
    optional: Floats
    alternatives: Floats


class GadgetGame(Subgame):
    """A subgame that player 1 may enter with each hole, or leave for its alternative value.

    So player 0, whose range is `own`, must hold every hole to that value, likely or not.
    """

    def __init__(
        self, tree: Tree, board: Cards, own: Floats, entry: Entry, threads: int = 1
    ) -> None:
        super().__init__(tree, board, (own, entry.sure + entry.optional), threads=threads)
        held = self.ranges[1] > 0
        self._sure, self._optional = entry.sure * held, entry.optional * held
        self._stay_out_cfv = np.nan_to_num(entry.alternatives) * unblocked_reach(self.ranges[0])
        self._regrets = np.zeros((2, len(HOLES)))  # for entering, and for staying out
        self._enters = np.zeros(len(HOLES))
        self._entered = np.zeros(len(HOLES))  # summed as the average strategy is

    def iterate(self, times: int = 1) -> None:
        """Update each player in turn. Player 1's range is then the one with which he enters."""
        super().iterate(times)
        self.ranges[1] = self._entered / self._entered.max()

    def _update(self, alpha_t: float, beta_t: float, weight: float) -> None:
        reach = self._sure + self._optional * self._enters
        self._entered += weight * reach
        cfv = np.empty(len(HOLES), np.float32)  # ends as player 1's
        for player, against in ((0, reach), (1, self.ranges[0])):
            self.tables.train_against(
                player, alpha_t, beta_t, weight, against.astype(np.float32), cfv
            )
        # Predictive regret matching (Farina, Kroer and Sandholm, 2021) counts the last step twice.
        gain = cfv - self._stay_out_cfv
        regrets = np.array([(1 - self._enters) * gain, -self._enters * gain])
        self._regrets = np.maximum(alpha_t * self._regrets + regrets, 0)
        positive = np.maximum(self._regrets + regrets, 0)
        self._enters = positive[0] / np.maximum(positive.sum(axis=0), np.finfo(float).tiny)

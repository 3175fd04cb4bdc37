"""Scores a run on the word of the bots that state their policy, while their play bears it out.

The score without their word is kept alongside. When a bot is caught, the run goes back to that
score for every hand so far, so nothing that the bot said stays in the result.
"""

from copy import deepcopy
from dataclasses import replace

import numpy as np

from feltwork.stats.aivat.action_luck import DICE_COLUMNS, action_prior
from feltwork.stats.aivat.drift import drifts, strays
from feltwork.stats.aivat.luck import COLUMNS, Floats, Luck
from feltwork.stats.aivat.luck_model import TOLERATED_LOSS, TRIAL_DEALS, LuckModel
from feltwork.stats.aivat.stated import NOBODY, UNPAIRED, PolicyRecord, PolicyUse, Stated
from feltwork.stats.scoreboard import Scoreboard

DRIFTED = "Its moves do not come as often as its policy says."
SHIFTED = "The stated policies shift the result by more than luck can."
IDLE = "It took out too little luck to be worth asking for."


class PolicyEstimator:
    """`wanted` turns False, for good, once the policies prove to be of little use."""

    def __init__(self, board: Scoreboard, scale: float, wanted: bool) -> None:
        self.wanted = wanted
        self.hands = 0  # that were corrected
        self.doubted: tuple[int, ...] = ()  # players
        self._board, self._scale = board, scale
        self._fallback: Scoreboard | None = None
        self._witnesses: dict[str, PolicyRecord] = {}
        self._start_over()

    @property
    def uses(self) -> tuple[PolicyUse, ...]:
        return tuple(witness.use for witness in self._witnesses.values())

    def add(self, nets: Floats, won: Floats, blind: Floats, stated: Stated | None) -> None:
        """Score a sitting. In chips by player: each hand, each row, and that less its blind luck.

        Blind luck is what can be measured with no policy.
        """
        best = blind
        if stated and self.wanted:
            self._hear(stated.witnesses)
            if luck := self._believed(stated, won - blind):
                self._fallback = self._fallback or deepcopy(self._board)
                self.hands += len(nets)
                best = self._blend(blind, self._model.remove(won, luck), stated.stakes)
        self._board.add(nets * self._scale, best * self._scale)
        if self._fallback:
            self._fallback.add(nets * self._scale, blind * self._scale)

    def _start_over(self) -> None:
        if self._fallback:
            self._board.become(self._fallback)
        self._fallback, self.hands = None, 0
        self._model = LuckModel(action_prior)
        self._rows = 0
        # By player: the sums of the blind score, its gap, their product, and the gap's square.
        self._sums = np.zeros((4, self._board.players))
        self._moments = np.zeros((2, 2, self._board.players))  # by power; blind and blended

    def _hear(self, witnesses: list[PolicyRecord]) -> None:
        # A job that went out before a doubt still asks. What it was told is ignored.
        for witness in (each for each in witnesses if each.player not in self.doubted):
            if known := self._witnesses.get(name := witness.use.player):
                witness = replace(witness, drift=known.drift + witness.drift)
            self._witnesses[name] = witness
            if drifts(witness.drift):
                self._drop(DRIFTED, name)
        doubted = {each.player for each in self._witnesses.values() if not each.use.used}
        if doubted.difference(self.doubted):
            self.doubted = tuple(sorted(doubted))
            self._drop(UNPAIRED, *(n for n, w in self._witnesses.items() if w.player in doubted))
            self._start_over()

    def _drop(self, reason: str, *names: str) -> None:
        for name in names:
            self._witnesses[name] = self._witnesses[name].dropped(reason)

    def _believed(self, stated: Stated, blind_luck: Floats) -> Luck | None:
        """The mean of the luck as seen with each believed range hidden; with none, the dice."""
        ranges = [part for part in stated.ranges if part.hidden not in self.doubted]
        hidden = [part.hidden for part in ranges] or [NOBODY]
        rolled = [
            part.columns
            for part in stated.dice
            if part.hidden in hidden and part.chooser not in self.doubted
        ]
        if not rolled:
            return None
        dice = np.sum(rolled, axis=0) / len(hidden)
        columns = np.zeros((*dice.shape[:2], COLUMNS + DICE_COLUMNS), np.float32)
        columns[..., COLUMNS:] = dice
        if not ranges:
            return Luck(blind_luck, columns, 0)
        columns[..., :COLUMNS] = np.mean([part.luck.columns for part in ranges], axis=0)
        return Luck(np.mean([part.luck.all_ins for part in ranges], axis=0), columns, 0)

    def _blend(self, blind: Floats, informed: Floats, stakes: int) -> Floats:
        """Each row goes as far from one score to the other as would have been best before it.

        Where duplicate deals cancel exactly, that is nowhere.
        """
        gap = blind - informed
        terms = np.array([blind, gap, blind * gap, gap * gap])
        totals = np.hstack([self._sums[:, None], terms]).cumsum(axis=1)
        earlier, rows = totals[:, :-1], len(gap)
        counts = np.maximum(self._rows + np.arange(rows), 1)[:, None]
        covariance = (earlier[2] - earlier[0] * earlier[1] / counts).sum(axis=1)
        share = np.clip(covariance / np.maximum(earlier[3].sum(axis=1), 1e-9), 0, 1)
        blended: Floats = blind - np.round(share[:, None] * gap, 6)
        self._sums, self._rows = totals[:, -1], self._rows + rows
        if strays(self._sums[1], self._sums[3], 2 * stakes):
            self._drop(SHIFTED, *self._witnesses)
            self.wanted = False
            self._start_over()
            return blind
        self._weigh_up(np.array([blind, blended]))
        return blended

    def _weigh_up(self, both: Floats) -> None:
        self._moments += np.array([both.sum(axis=1), (both * both).sum(axis=1)])
        before, after = (self._moments[1] - self._moments[0] ** 2 / self._rows).sum(axis=1)
        if self._rows >= TRIAL_DEALS and after * TOLERATED_LOSS >= before - 1e-6:
            self._drop(IDLE, *self._witnesses)
            self.wanted = False

"""The AIVAT estimate from the bots' stated policies, for as long as their play matches them.

The estimate without any policy is kept alongside. When a policy fails validation, the run goes back
to that one for every hand so far, so nothing that the bot stated stays in the result.
"""

from copy import deepcopy
from dataclasses import replace

import numpy as np

from feltwork.cards.weights import Floats
from feltwork.stats.aivat.action_luck import ACTION_COLUMNS, action_prior
from feltwork.stats.aivat.drift import drifts, strays
from feltwork.stats.aivat.luck import COLUMNS, Luck
from feltwork.stats.aivat.luck_model import TOLERATED_LOSS, TRIAL_DEALS, LuckModel
from feltwork.stats.aivat.stated import NOBODY, UNPAIRED, PolicyRecord, PolicyUse, Stated
from feltwork.stats.scoreboard import Scoreboard

DRIFTED = "Its moves do not come as often as its policy says."
SHIFTED = "The stated policies shift the result by more than luck can."
IDLE = "It took out too little luck to be worth asking for."


class PolicyEstimator:
    """Adds sittings to `board`, corrected by the policies that are still valid.

    Args:
        board: the run's totals.
        scale: turns chips a hand into the reported rate.
        wanted: whether to use policies. It turns False, for good, if they prove of little use.
    """

    def __init__(self, board: Scoreboard, scale: float, wanted: bool) -> None:
        self.wanted = wanted
        self.hands = 0  # that were corrected
        self.dropped_players: tuple[int, ...] = ()  # players
        self._board, self._scale = board, scale
        self._fallback: Scoreboard | None = None
        self._records: dict[str, PolicyRecord] = {}
        self._start_over()

    @property
    def uses(self) -> tuple[PolicyUse, ...]:
        """What became of each bot's policy."""
        return tuple(record.use for record in self._records.values())

    def add(self, nets: Floats, won: Floats, cards_only: Floats, stated: Stated | None) -> None:
        """Score one sitting. Amounts are chips, with a column for each player.

        Args:
            nets: the winnings of each hand.
            won: those of each deal, or few deals.
            cards_only: `won` less the correction that needs no policy.
            stated: the control variates from policies, if any bot stated one.
        """
        best = cards_only
        if stated and self.wanted:
            self._validate(stated.records)
            if luck := self._valid_luck(stated, won - cards_only):
                self._fallback = self._fallback or deepcopy(self._board)
                self.hands += len(nets)
                best = self._blend(cards_only, self._model.remove(won, luck), stated.stakes)
        self._board.add(nets * self._scale, best * self._scale)
        if self._fallback:
            self._fallback.add(nets * self._scale, cards_only * self._scale)

    def _start_over(self) -> None:
        if self._fallback:
            self._board.become(self._fallback)
        self._fallback, self.hands = None, 0
        self._model = LuckModel(action_prior)
        self._rows = 0
        # By player, the running sums of cards_only, gap, cards_only x gap and gap², as in `_blend`.
        self._sums = np.zeros((4, self._board.players))
        self._moments = np.zeros(
            (2, 2, self._board.players)
        )  # [power, cards_only or blended, player]

    def _validate(self, records: list[PolicyRecord]) -> None:
        # A job that began before a policy was dropped still asked for it. That is ignored.
        for record in (each for each in records if each.player not in self.dropped_players):
            if known := self._records.get(name := record.use.player):
                record = replace(record, drift=known.drift + record.drift)
            self._records[name] = record
            if drifts(record.drift):
                self._drop(DRIFTED, name)
        dropped_players = {each.player for each in self._records.values() if not each.use.used}
        if dropped_players.difference(self.dropped_players):
            self.dropped_players = tuple(sorted(dropped_players))
            self._drop(
                UNPAIRED, *(n for n, w in self._records.items() if w.player in dropped_players)
            )
            self._start_over()

    def _drop(self, reason: str, *names: str) -> None:
        for name in names:
            self._records[name] = self._records[name].dropped(reason)

    def _valid_luck(self, stated: Stated, card_luck: Floats) -> Luck | None:
        """The mean over each valid range in turn; with none, the action columns alone."""
        ranges = [part for part in stated.ranges if part.hidden not in self.dropped_players]
        hidden = [part.hidden for part in ranges] or [NOBODY]
        moves = [
            part.columns
            for part in stated.actions
            if part.hidden in hidden and part.chooser not in self.dropped_players
        ]
        if not moves:
            return None
        actions = np.sum(moves, axis=0) / len(hidden)
        columns = np.zeros((*actions.shape[:2], COLUMNS + ACTION_COLUMNS), np.float32)
        columns[..., COLUMNS:] = actions
        if not ranges:
            return Luck(card_luck, columns, 0)
        columns[..., :COLUMNS] = np.mean([part.luck.columns for part in ranges], axis=0)
        return Luck(np.mean([part.luck.all_ins for part in ranges], axis=0), columns, 0)

    def _blend(self, cards_only: Floats, with_policies: Floats, stakes: int) -> Floats:
        """A control-variate estimate: cards_only - beta x gap, the gap being between the two.

        beta = Cov(cards_only, gap) / E[gap²] is fitted on earlier deals only, so the estimate stays
        unbiased. Where duplicate deals cancel exactly, beta is 0.
        """
        gap = cards_only - with_policies
        terms = np.array([cards_only, gap, cards_only * gap, gap * gap])
        totals = np.hstack([self._sums[:, None], terms]).cumsum(axis=1)
        earlier, rows = totals[:, :-1], len(gap)
        counts = np.maximum(self._rows + np.arange(rows), 1)[:, None]
        covariance = (earlier[2] - earlier[0] * earlier[1] / counts).sum(axis=1)
        beta = np.clip(covariance / np.maximum(earlier[3].sum(axis=1), 1e-9), 0, 1)
        blended: Floats = cards_only - np.round(beta[:, None] * gap, 6)
        self._sums, self._rows = totals[:, -1], self._rows + rows
        if strays(self._sums[1], self._sums[3], 2 * stakes):
            self._drop(SHIFTED, *self._records)
            self.wanted = False
            self._start_over()
            return cards_only
        self._check_usefulness(np.array([cards_only, blended]))
        return blended

    def _check_usefulness(self, both: Floats) -> None:
        self._moments += np.array([both.sum(axis=1), (both * both).sum(axis=1)])
        before, after = (self._moments[1] - self._moments[0] ** 2 / self._rows).sum(axis=1)
        if self._rows >= TRIAL_DEALS and after * TOLERATED_LOSS >= before - 1e-6:
            self._drop(IDLE, *self._records)
            self.wanted = False

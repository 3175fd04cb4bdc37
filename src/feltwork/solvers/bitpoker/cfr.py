"""CFR+ for BitPoker. Two players learn in turn, and the strategy is the average of both."""

import numpy as np

from feltwork.cards.weights import Floats
from feltwork.solvers.bitpoker.game import (
    ROLES,
    TINY,
    Payoffs,
    above,
    below,
    bet_values,
    first_round_payoffs,
    second_round_payoffs,
)
from feltwork.solvers.bitpoker.strategy import Play, Strategy, chances, reach_of

GAMMA = 3  # an iteration weighs as its number to this power
# Second rounds are worked in bands of stakes, which skips most illegal bets and fits the cache.
BAND_STAKES = 16


class RegretTable:
    """One player's regrets in the first betting round, or in a band of second ones."""

    def __init__(self, shape: tuple[int, ...], stakes: Floats) -> None:
        self.stakes = stakes
        self.regrets = np.zeros((3, *shape))  # of each bet, of agreeing, and of declining
        self._legal = stakes[: shape[-2], None] <= stakes if len(shape) > 2 else 1.0

    def match_regrets(self, reach: Floats | float = 1.0) -> None:
        """Regret matching: set `play` from the regrets, and `flow` from that and `reach`."""
        bets, agree, decline = self.regrets
        self.play = Play(
            chances(bets, self.stakes), (decline + TINY) / (agree + decline + 2 * TINY)
        )
        self.flow, self._turn = self.play.flow(self.stakes, reach)

    def update_regrets(self, payoffs: Payoffs) -> Floats:
        """The CFR+ regret update against these `payoffs`. Returns the value of `play`."""
        at_turn = self.stakes.take(self._turn) * payoffs.mass
        gain = payoffs.calls + at_turn  # of agreeing over declining, where the two meet
        missed = gain * self.play.declines
        # One more bet below the turn pushes one at the turn into agreeing, and so on: the values
        # are the slopes of the whole play's worth, with the shares that decline held fixed.
        values = bet_values(payoffs, self.stakes, self._turn, at_turn) - above(missed)
        worth: Floats = np.einsum("...b,...b->...", values, self.play.bets)
        values -= worth[..., None]
        self.regrets[0] += values * self._legal
        self.regrets[1] += missed
        self.regrets[2] += missed - gain
        np.maximum(self.regrets, 0, out=self.regrets)
        return worth


class BitSolver:
    """CFR+ for so many `cards` and these `stakes`.

    `state` is all that it has learned, as arrays that may be saved, or overwritten to resume.
    """

    def __init__(self, cards: int, stakes: Floats) -> None:
        self.iterations, self._stakes, size = 0, stakes, len(stakes)
        self._bands = [slice(low, low + BAND_STAKES) for low in range(0, size, BAND_STAKES)]
        parts: list[tuple[tuple[int, ...], Floats]] = [((cards, size), stakes)]
        for band in self._bands:
            bets = stakes[band.start :]
            parts.append(((len(ROLES), cards, len(stakes[band]), len(bets)), bets))
        self._players = [[RegretTable(*part) for part in parts] for _ in range(2)]
        self._cumulative_strategy = [
            np.zeros((2, *shape)) for shape, _ in parts
        ]  # of bets, and of agreements
        self.state = [
            *self._cumulative_strategy,
            *(part.regrets for player in self._players for part in player),
        ]

    def iterate(self, times: int) -> None:
        """Run so many iterations, in each of which both players update in turn."""
        for player in self._players:
            self._accumulate(player, 0)
        for _ in range(times):
            self.iterations += 1
            for player, (early, *late) in zip(self._players, self._players[::-1], strict=True):
                onward = [
                    own.update_regrets(second_round_payoffs(other.flow, own.stakes))
                    for own, other in zip(player[1:], late, strict=True)
                ]
                player[0].update_regrets(
                    first_round_payoffs(early.flow, np.concatenate(onward, axis=-1))
                )
                self._accumulate(player, float(self.iterations) ** GAMMA)

    def strategy(self) -> Strategy:
        """The average strategy so far."""
        first, *bands = self._cumulative_strategy
        second = np.zeros((2, len(ROLES), *first.shape[1:], len(self._stakes)))
        for band, sums in zip(self._bands, bands, strict=True):
            second[..., band, band.start :] = sums
        plays = (
            Play(chances(bets, self._stakes), (1 - agrees / (below(bets) + TINY)).clip(0, 1))
            for bets, agrees in (first, second)
        )
        return Strategy(self._stakes, *plays)

    def _accumulate(self, player: list[RegretTable], weight: float) -> None:
        player[0].match_regrets()
        reach = reach_of(player[0].flow)
        for part, band in zip(player[1:], self._bands, strict=True):
            part.match_regrets(reach[:, :, band])
        for part, sums in zip(player, self._cumulative_strategy, strict=True):
            sums[0] += weight * part.flow.bets
            sums[1] += weight * part.flow.agrees

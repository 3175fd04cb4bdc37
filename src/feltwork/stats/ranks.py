"""Ranks the players of a round robin, and says which places the evidence leaves open."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feltwork.stats.interval import ALPHA, Estimate, Rates
from feltwork.stats.student import fixed_width

Leads = Mapping[tuple[int, int], Estimate]  # of one player over another, each pair once


class Placing(NamedTuple):
    """A player's place is from `best` to `worst`, counting from 1."""

    player: int
    best: int
    worst: int
    tied_with: tuple[int, ...]


class RoundRobin:
    """Each round is one sample: its pairings share their deals, so they are not independent."""

    def __init__(self, won: NDArray[np.int64], trials: Sequence[int]) -> None:
        """`won[round, a, b]` is what a won from b, in the `trials[round]` that each pair played."""
        self._won, self._trials = won, np.array(trials)
        self._totals, self._players = won.sum(axis=0), list(range(won.shape[1]))

    def against(self, opponents: Sequence[int]) -> Rates:
        """What each player wins from these opponents together, for one trial with each."""
        rates, won = Rates(len(self._players)), self._won[:, :, opponents].sum(axis=2)
        for trials in dict.fromkeys(self._trials.tolist()):
            rates.add_many(won[self._trials == trials].astype(float), trials)
        return rates

    def by_total(self) -> list[Placing]:
        """Each player's places by total winnings, the best first."""
        order, rates = self._order(self._players), self.against(self._players)
        pairs = [(a, b) for at, a in enumerate(order) for b in order[at + 1 :]]
        return _places(order, {(a, b): rates.of(a, minus=b) for a, b in pairs})

    def by_runoff(self) -> list[Placing]:
        """Places by instant run-off: whoever wins least from those still in goes out, in turn."""
        left, order = self._players, []
        leads: dict[tuple[int, int], Estimate] = {}
        while left:
            left, rates = self._order(left), self.against(left)
            totals = self._totals[:, left].sum(axis=1)
            # Equals go out together, so that the order of their names decides nothing.
            for _ in range(np.count_nonzero(totals[left] == totals[left[-1]])):
                order.append(last := left.pop())
                leads |= {(other, last): rates.of(other, minus=last) for other in left}
        return _places(order[::-1], leads)

    def _order(self, players: list[int]) -> list[int]:
        totals = self._totals[:, players].sum(axis=1)
        return sorted(players, key=lambda player: (-totals[player], player))


def _places(order: list[int], leads: Leads) -> list[Placing]:
    significant, places = _significant(leads), []
    for player in order:
        above = {other for other in order if (other, player) in significant}
        below = {other for other in order if (player, other) in significant}
        apart = {player, *above, *below}
        tied = tuple(other for other in order if other not in apart)
        places.append(Placing(player, 1 + len(above), len(order) - len(below), tied))
    return places


def _significant(leads: Leads) -> set[tuple[int, int]]:
    """By Holm's method: the chance that any lead at all is called in error stays below ALPHA."""
    real = {pair: lead for pair, lead in leads.items() if lead.mean > 0}
    significant: set[tuple[int, int]] = set()
    for pair, lead in sorted(real.items(), key=lambda item: item[1].error / item[1].mean):
        width = fixed_width(lead.samples, ALPHA / (len(leads) - len(significant)))
        if lead.samples < 2 or lead.mean <= width * lead.error:
            break
        significant.add(pair)
    return significant

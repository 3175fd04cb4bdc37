"""A BitPoker strategy, and its file."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.weights import Floats, Places
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.solvers.bitpoker.game import (
    ROLES,
    TINY,
    Flow,
    below,
    flat,
    respond,
    row_numbers,
    shape_of,
    stakes_of,
)
from feltwork.solvers.strategy_file import Location, damaged, load_arrays, save_arrays

KIND = "BitPoker strategy"
STEPS = 2**16 - 1  # in which a file gives a chance
_ARRAYS = ("first_bets", "first_declines", "second_bets", "second_declines")


class Play(NamedTuple):
    """One betting round.

    The higher bidder never learns the lower bet, so it is best to decline with the cheapest bets.
    One share for each higher bet then says it all, in place of an answer for each pair of bets.
    """

    bets: Floats  # the chance of each bet
    declines: Floats  # the share of the smaller bets that decline this one

    def flow(self, stakes: Floats, reach: Floats | float = 1.0) -> tuple[Flow, Places]:
        """Also, for each higher bet, the own bet at which declining turns to agreeing."""
        smaller = below(self.bets)
        declined, rows = self.declines * smaller, row_numbers(smaller.shape)
        # Sums of chances are below 2, so this searches every row at once.
        found = (smaller + 2 * rows).ravel().searchsorted(declined + 2 * rows, "right")
        last = np.maximum(np.arange(len(stakes)) - 1, 0)
        turn = np.minimum(found - 1 - rows * len(stakes), last)
        places = flat(turn)
        pays = below(self.bets * stakes).take(places)
        pays += (declined - smaller.take(places)) * stakes.take(turn)
        return Flow(self.bets * reach, (smaller - declined) * reach, pays * reach), turn

    def agreement(self, own: int, higher: int) -> float:
        """In one row: the chance of agreeing to a bet."""
        spare = self.bets[: own + 1].sum() - self.declines[higher] * self.bets[:higher].sum()
        return float(np.clip(spare / max(self.bets[own], TINY), 0, 1))


@dataclass(frozen=True)
class Strategy:
    """The play in the `first` and `second` betting round, over the bets in `stakes`."""

    stakes: Floats
    first: Play
    second: Play

    def flows(self) -> tuple[Flow, Flow]:
        """Both rounds as an opponent meets them."""
        first, _ = self.first.flow(self.stakes)
        return first, self.second.flow(self.stakes, reach_of(first))[0]

    def exploitability(self) -> float:
        """Points a round. The game is symmetric, so an equilibrium gives up none."""
        return respond(*self.flows(), self.stakes).value

    def rounded(self) -> "Strategy":
        """As it comes back from a file."""
        return _unpacked(self.stakes, _packed(self))


def reach_of(first: Flow) -> Floats:
    """The chance of each role, by card and stake."""
    return np.stack([first.bets, first.agrees])[..., None]


def chances(weights: Floats, stakes: Floats) -> Floats:
    """Weights on bets as chances. A row without any is spread over its legal bets."""
    legal = stakes[: weights.shape[-2], None] <= stakes if weights.ndim > 2 else 1.0
    shares: Floats = weights + TINY * legal
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


def describe(rules: BitRules) -> str:
    """The cards and stakes of `rules`, in words."""
    cards = f"cards {rules.min_card} to {rules.max_card}"
    return f"{cards}, stakes {rules.min_stake} to {rules.max_stake}"


def save_strategy(path: Location, rules: BitRules, strategy: Strategy) -> None:
    """Write `strategy` and its `rules` to `path`, with each chance rounded to 16 bits."""
    arrays = dict(zip(_ARRAYS, _packed(strategy), strict=True))
    values = [rules.min_card, rules.max_card, rules.min_stake, rules.max_stake]
    save_arrays(path, KIND, {"rules": values, **arrays})


def load_strategy(path: Location) -> tuple[BitRules, Strategy]:
    """The rules and the strategy in the file at `path`. Raises InputError if it is damaged."""
    arrays = load_arrays(path, KIND, ("rules", *_ARRAYS))
    try:
        low_card, high_card, low, high = arrays.pop("rules").tolist()
        rules = BitRules(min_card=low_card, max_card=high_card, min_stake=low, max_stake=high)
    except (InputError, TypeError, ValueError):
        raise damaged(path, KIND) from None
    first = shape_of(rules)
    second = (len(ROLES), *first, first[-1])
    found = [(array.shape, array.dtype) for array in arrays.values()]
    if found != [(shape, np.dtype(np.uint16)) for shape in (first, first, second, second)]:
        raise damaged(path, KIND)
    if np.tril(arrays["second_bets"], -1).any():  # bets below the stake
        raise damaged(path, KIND)
    return rules, _unpacked(stakes_of(rules), list(arrays.values()))


def _packed(strategy: Strategy) -> list[NDArray[np.uint16]]:
    return [np.rint(part * STEPS).astype(np.uint16) for part in (*strategy.first, *strategy.second)]


def _unpacked(stakes: Floats, parts: list[NDArray[np.uint16]]) -> Strategy:
    pairs = zip(parts[::2], parts[1::2], strict=True)
    plays = (Play(chances(bets / STEPS, stakes), declines / STEPS) for bets, declines in pairs)
    return Strategy(stakes, *plays)

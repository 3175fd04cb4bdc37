"""How a player turns a chance of winning into fold, call or raise."""

from dataclasses import dataclass

import numpy as np

from feltwork.models.model import CALL, FOLD, MOVES, SMALL, Floats
from feltwork.models.reading import DRAW_OUTS

# By street: the chance that one out hits, that a hand with no draw gets there all the same, and
# that the best hand is overtaken by one opponent.
OUT_HITS = (0.0, 0.036, 0.02, 0.0)
BACKDOOR = (0.0, 0.15, 0.09, 0.0)
OVERTAKEN = (0.0, 0.15, 0.09, 0.0)
SIZE_SHARES = (0.35, 0.45, 0.2)  # of raises: small, medium, large
STRONG_MARGIN = 0.65  # as `raise_margin`
WEAK_LARGE_RAISES = 0.12  # how often other hands make a large raise, beside strong ones


@dataclass(frozen=True)
class Style:
    raise_margin: float = 0.28  # of the way from a fair share of the pot to all of it
    # More respect would have the simulating bots bluff every hand, at players who never fold.
    respect: float = 0.25  # each raise on the street counts as so many more opponents
    softness: float = 0.05  # of equity, over which one choice gives way to the next
    whims: float = 0.1  # the share of choices made without a look at the cards
    sizes: tuple[float, float, float] = SIZE_SHARES

    def choose(self, equity: Floats, opponents: int, pot_odds: float, wild: float) -> Floats:
        """A row of probabilities for each equity."""
        fair = 1 / (opponents + 1)
        raises = _step(equity - (fair + self.raise_margin * (1 - fair)), self.softness)
        stays = _step(equity - pot_odds, self.softness) if pot_odds else 1.0
        strong = _step(equity - (fair + STRONG_MARGIN * (1 - fair)), self.softness)
        return mix(
            raises, np.maximum(stays, raises), self.whims, wild, pot_odds, sized(self.sizes, strong)
        )


def sized(shares: tuple[float, ...], strong: Floats) -> Floats:
    """For each chance of being strong, the shares of the sizes of raise. Large ones lean strong."""
    sizes: Floats = np.tile(shares, (len(strong), 1))
    sizes[:, -1] *= WEAK_LARGE_RAISES + (1 - WEAK_LARGE_RAISES) * strong
    sizes /= sizes.sum(axis=1, keepdims=True)
    return sizes


def mix(
    raises: Floats,
    stays: Floats,
    whims: float,
    wild: float,
    pot_odds: float,
    sizes: Floats,
) -> Floats:
    """Rows from the chances of raising and of not folding, with some choices made on a whim."""
    whim_raises = 0.3 if not pot_odds else 0.15
    whim_stays = max(1 - 1.8 * pot_odds, whim_raises)  # the dearer, the rarer
    raises = wild + (1 - wild) * ((1 - whims) * raises + whims * whim_raises)
    stays = wild + (1 - wild) * ((1 - whims) * stays + whims * whim_stays)
    rows = np.empty((len(raises), MOVES))
    rows[:, FOLD], rows[:, CALL] = 1 - stays, stays - raises
    rows[:, SMALL:] = raises[:, None] * sizes
    return rows


def with_cards_to_come(ahead: Floats, outs: Floats, street: int, opponents: float) -> Floats:
    """A rough equity, from the chance of being ahead of everyone now and the outs of a draw."""
    holds = ahead * (1 - OVERTAKEN[street]) ** opponents**0.5
    equity: Floats = holds + (1 - ahead) * (outs * OUT_HITS[street] + BACKDOOR[street] / opponents)
    return equity


def outs_of(draws: np.typing.NDArray[np.integer]) -> Floats:
    return np.array(DRAW_OUTS).take(draws)


def _step(above: Floats, softness: float) -> Floats:
    return 0.5 + 0.5 * np.tanh(above / (2 * softness))

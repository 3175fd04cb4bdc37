"""How a player turns a chance of winning into fold, call or raise."""

from dataclasses import dataclass

import numpy as np

from feltwork.models.model import CALL_COLUMN, FOLD_COLUMN, MOVES, SMALL, Floats

# By street: the chance that one out hits, that a hand with no draw gets there all the same, and
# that the best hand is overtaken by one opponent.
OUT_HITS = (0.0, 0.036, 0.02, 0.0)
BACKDOOR = (0.0, 0.15, 0.09, 0.0)
OVERTAKEN = (0.0, 0.15, 0.09, 0.0)
SIZE_SHARES = (0.35, 0.45, 0.2)  # of raises: small, medium, large
STRONG_MARGIN = 0.65  # for `equity_needed`: above it, large raises are common
WEAK_LARGE_RAISES = 0.12  # how often other hands make a large raise, beside strong ones


@dataclass(frozen=True)
class Style:
    """The thresholds by which a modelled player acts on its equity."""

    raise_margin: float = 0.28  # of the way from a fair share of the pot to all of it
    # More respect would have the simulating bots bluff every hand, at players who never fold.
    respect: float = 0.25  # each raise on the street counts as so many more opponents
    softness: float = 0.05  # of equity, over which one choice gives way to the next
    noise: float = 0.1  # the share of choices made without a look at the cards
    sizes: tuple[float, float, float] = SIZE_SHARES

    def choose(self, equity: Floats, opponents: int, pot_odds: float, wild: float) -> Floats:
        """A row of probabilities for each `equity`. `wild` is the share of blind raises."""
        raises = _sigmoid(equity - equity_needed(opponents, self.raise_margin), self.softness)
        stays = _sigmoid(equity - pot_odds, self.softness) if pot_odds else 1.0
        strong = _sigmoid(equity - equity_needed(opponents, STRONG_MARGIN), self.softness)
        stays = np.maximum(stays, raises)
        return mix(raises, stays, self.noise, wild, pot_odds, sized(self.sizes, strong))


def equity_needed(opponents: int, margin: float) -> float:
    """The equity that lies `margin` of the way from a fair share of the pot to all of it."""
    fair = 1 / (opponents + 1)
    return fair + margin * (1 - fair)


def sized(shares: tuple[float, ...], strong: Floats) -> Floats:
    """For each chance of being strong, the shares of the sizes of raise. Large ones lean strong."""
    sizes: Floats = np.tile(shares, (len(strong), 1))
    sizes[:, -1] *= WEAK_LARGE_RAISES + (1 - WEAK_LARGE_RAISES) * strong
    sizes /= sizes.sum(axis=1, keepdims=True)
    return sizes


def mix(
    raises: Floats, stays: Floats, noise: float, wild: float, pot_odds: float, sizes: Floats
) -> Floats:
    """The rows of a prediction.

    Args:
        raises: by hole, the chance of raising.
        stays: by hole, the chance of not folding.
        noise: the share of choices that are made at random.
        wild: the share that are raises whatever the hole.
        pot_odds: the price of a call; 0 if nothing is owed.
        sizes: by hole, the shares of the three sizes of raise.
    """
    noise_raises = 0.3 if not pot_odds else 0.15
    noise_stays = max(1 - 1.8 * pot_odds, noise_raises)  # the dearer, the rarer
    raises = wild + (1 - wild) * ((1 - noise) * raises + noise * noise_raises)
    stays = wild + (1 - wild) * ((1 - noise) * stays + noise * noise_stays)
    rows = np.empty((len(raises), MOVES))
    rows[:, FOLD_COLUMN], rows[:, CALL_COLUMN] = 1 - stays, stays - raises
    rows[:, SMALL:] = raises[:, None] * sizes
    return rows


def with_cards_to_come(ahead: Floats, outs: Floats, street: int, opponents: float) -> Floats:
    """A rough equity, from the chance of being ahead of everyone now and the outs of a draw."""
    holds = ahead * (1 - OVERTAKEN[street]) ** opponents**0.5
    equity: Floats = holds + (1 - ahead) * (outs * OUT_HITS[street] + BACKDOOR[street] / opponents)
    return equity


def _sigmoid(above: Floats, softness: float) -> Floats:
    return 0.5 + 0.5 * np.tanh(above / (2 * softness))

"""The models that need nothing but the situation."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

import numpy as np

from feltwork.cards.holes import HOLE_CLASSES, HOLES
from feltwork.cards.preflop import preflop_table
from feltwork.games.event import RAISES
from feltwork.games.situation import Situation, betting_of, states_of
from feltwork.models.model import MOVES, Floats, ValidModel
from feltwork.models.reading import DRAW_OUTS, read
from feltwork.models.style import SIZE_SHARES, Style, mix, sized, with_cards_to_come

CACHED_ROWS = 512  # tables of 20 to 50 KB each
STRENGTH_STEPS = 200
ODDS_STEPS = 50

# The share of holes that a tight player opens, by the opponents still in.
OPENING_SHARES = (0.0, 0.6, 0.38, 0.26, 0.2, 0.16, 0.14, 0.12, 0.11, 0.1)
OPENING_ODDS = 0.4  # the pot odds of calling the big blind with only the blinds in
TIGHTER_BY_RAISE = 0.45  # each raise cuts the shares to this
RERAISED_SHARE = 0.7  # of the holes that would have raised, once another player has
STRONG_SHARE = 0.15  # of the holes that it opens
CHART_SOFTNESS = 0.3  # of the logarithm of a hole's place


# A player who keeps raising may be one who always does. By its raises so far in the hand: the
# share of its choices that are raises whatever it holds. Where raises cost more, it is less.
# Rollouts leave this out, since their contexts do not know who raised before.
WILD_SHARES = (0.0, 0.2, 0.45, 0.65, 0.75)
NO_LIMIT_WILDNESS = 0.3


def wildness(situation: Situation) -> float:
    """The share of the acting seat's choices that are taken to be raises whatever it holds."""
    seat, moves = situation.seat, (state.last for state in states_of(situation))
    own = (move for move in moves if move.seat == seat and move.kind in RAISES)
    raised = len(list(islice(own, len(WILD_SHARES))))
    share = WILD_SHARES[min(raised + (situation.raises > 1), len(WILD_SHARES) - 1)]
    return share if situation.setup.betting == "limit" else NO_LIMIT_WILDNESS * share


def _odds(situation: Situation) -> float:
    """Rounded, so that like situations share their rows."""
    return float(np.ceil(betting_of(situation).call_odds * ODDS_STEPS)) / ODDS_STEPS


@dataclass(frozen=True)
class Uniform(ValidModel):
    """Plays every hole alike, so its actions tell nothing."""

    def predict(self, situation: Situation) -> Floats:
        """A third each for fold, call and raise."""
        thirds = np.array([1, 1, *SIZE_SHARES]) / 3
        return np.broadcast_to(thirds, (len(HOLES), MOVES))


@dataclass(frozen=True)
class Chart(ValidModel):
    """Before the flop, plays the top share of holes: more in late position, fewer after raises."""

    looseness: float = 1.0  # times the shares of a tight player
    aggression: float = 0.8  # the share of playable holes that it raises first in
    noise: float = 0.08  # the share of choices made without a look at the cards
    allows_wildness: bool = True
    minds_opener: bool = False  # it re-raises less, the earlier the seat that opened

    def predict(self, situation: Situation) -> Floats:
        """Rows by each hole's place in the ranking, with soft edges between the moves."""
        opponents, raises = len(situation.opponents), min(situation.raises, 4)
        wild = wildness(situation) if self.allows_wildness else 0
        opened_into = _opened_into(situation) if self.minds_opener and raises else opponents
        return _chart_rows(self, opponents, opened_into, raises, _odds(situation), wild)

    def for_rollouts(self) -> ValidModel:
        """The same chart, blind to who raised before."""
        return replace(self, allows_wildness=False)


def _opened_into(situation: Situation) -> int:
    """How many opponents the first raiser had."""
    raised = (state for state in states_of(situation) if state.last.kind in RAISES)
    return len(next(raised, betting_of(situation)).live) - 1


@lru_cache(maxsize=CACHED_ROWS)
def _chart_rows(
    chart: Chart, opponents: int, opened_into: int, raises: int, odds: float, wild: float
) -> Floats:
    opens = chart.looseness * OPENING_SHARES[opponents] * TIGHTER_BY_RAISE**raises
    # A better price than the opener's widens the calls, and a worse one narrows them.
    plays = opens * (OPENING_ODDS / odds) ** 2 if odds else np.inf
    raising = opens * chart.aggression * (RERAISED_SHARE if raises else 1)
    raising *= OPENING_SHARES[opened_into] / OPENING_SHARES[opponents]
    place = np.log(1 - read(()).strength)
    raised, stays, strong = (
        0.5 + 0.5 * np.tanh((np.log(share) - place) / (2 * CHART_SOFTNESS))
        for share in (min(raising, plays), plays, opens * STRONG_SHARE)
    )
    return mix(raised, stays, chart.noise, wild, odds, sized(SIZE_SHARES, strong))


@dataclass(frozen=True)
class Strength(ValidModel):
    """Acts on its chance against random holes: of the made hand alone, or with its `draws`."""

    draws: bool = True
    style: Style = field(default_factory=Style)
    allows_wildness: bool = True

    def predict(self, situation: Situation) -> Floats:
        """Rows by each hole's estimated equity."""
        opponents, raises = len(situation.opponents), min(situation.raises, 4)
        wild = wildness(situation) if self.allows_wildness else 0
        against = opponents + self.style.respect * raises
        rows = _strength_rows(self, situation.street, opponents, against, _odds(situation), wild)
        if not situation.board:
            return rows.take(HOLE_CLASSES, axis=0)
        reading = read(situation.board)
        steps = (reading.strength * (STRENGTH_STEPS - 1e-9)).astype(np.intp)
        return rows.take(reading.draws * STRENGTH_STEPS + steps, axis=0)

    def for_rollouts(self) -> ValidModel:
        """The same model, blind to who raised before."""
        return replace(self, allows_wildness=False)


@lru_cache(maxsize=CACHED_ROWS)
def _strength_rows(
    model: Strength, street: int, opponents: int, against: float, odds: float, wild: float
) -> Floats:
    """By class of hole before the flop; after it, by draw and step of strength.

    `against` is the number of random holes to beat: the opponents, and more for each raise.
    """
    if not street:
        equity = np.array(preflop_table())[:, min(round(against), 9) - 1]
    else:
        strength = (np.arange(STRENGTH_STEPS) + 0.5) / STRENGTH_STEPS
        equity = np.tile(strength**against, len(DRAW_OUTS))
        if model.draws:
            outs = np.repeat(DRAW_OUTS, STRENGTH_STEPS)
            equity = with_cards_to_come(equity, outs, street, against)
    return model.style.choose(equity, opponents, odds, wild)


@dataclass(frozen=True)
class ByStreet(ValidModel):
    """One model before the flop, and another after it."""

    preflop: ValidModel
    postflop: ValidModel

    def predict(self, situation: Situation) -> Floats:
        """The rows of this street's model."""
        return (self.postflop if situation.board else self.preflop).predict(situation)

    def for_rollouts(self) -> ValidModel:
        """Both models, as rollouts use them."""
        return ByStreet(self.preflop.for_rollouts(), self.postflop.for_rollouts())

"""The equilibrium as an opponent model."""

from dataclasses import dataclass

import numpy as np

from feltwork.cards.holes import HOLES
from feltwork.games.situation import Situation, betting_of
from feltwork.models.choice import ModelSpec, pick_model
from feltwork.models.learned.learned import Learned
from feltwork.models.model import (
    CALL_COLUMN,
    FOLD_COLUMN,
    MOVES,
    SMALL,
    Floats,
    ValidModel,
    column_of_action,
)
from feltwork.models.reading import read
from feltwork.solvers.playing.equilibrium import Equilibrium
from feltwork.solvers.playing.strategy import worth

SLIP = 0.02  # No real player keeps to a strategy exactly.
TOLERANCE = 0.15  # the share of moves that follow from a hole's strength alone
ANY_SIZE = 0.3  # the share of the blueprint's raises whose size says nothing of the hole
SIZE_SHARES = (0.45, 0.45, 0.1)  # of such raises: small, medium and large
# The least and the most that the share of folds, or of raises, is taken to be.
FOLD_SHARES, RAISE_SHARES = (0.1, 0.95), (0.03, 0.6)
# Of the moves by strength: the least chance of each kind, and the share of the raises that bluff.
LEAST_CHANCE, BLUFF_SHARE = 0.02, 0.3
BLUEPRINT_MOVES = 40  # of one hand: past them, it is a raising war that no blueprint has
_BLUEPRINT, _FIXED = Equilibrium(iterations=0), pick_model()


@dataclass(frozen=True)
class NashModel(ValidModel):
    """Every player is taken to play as `nash` does, but for a few slips."""

    strategy: Equilibrium = Equilibrium()  # noqa: RUF009 - it is frozen

    def predict(self, situation: Situation) -> Floats:
        rows = SLIP / MOVES + (1 - SLIP) * _by_move(self.strategy, situation)
        return np.ascontiguousarray(rows.T)

    def for_rollouts(self) -> ValidModel:
        return NashModel(Equilibrium(self.strategy.blueprint, iterations=0))


@dataclass(frozen=True)
class TolerantNash(ValidModel):
    """`nash`'s blueprint, for reading a player who may be far from it.

    A move that the blueprint would not make is put down to the holes that come nearest to making
    it: a limp to those about as strong as the weakest raises, and not to any two cards.
    """

    def predict(self, situation: Situation) -> Floats:
        """A row of five probabilities for each hole."""
        if betting_of(situation).steps >= BLUEPRINT_MOVES:
            return _FIXED.predict(situation)
        rows = _by_move(_BLUEPRINT, situation)
        possible = read(situation.board).possible
        usual = rows @ (possible / possible.sum())
        stays, raises = _by_strength(situation, usual[FOLD_COLUMN], usual[SMALL:].sum())
        rows *= 1 - TOLERANCE
        unsized = ANY_SIZE * rows[SMALL:].sum(axis=0) + TOLERANCE * stays * raises
        rows[FOLD_COLUMN] += TOLERANCE * (1 - stays)
        rows[CALL_COLUMN] += TOLERANCE * stays * (1 - raises)
        rows[SMALL:] *= 1 - ANY_SIZE
        rows[SMALL:] += np.outer(SIZE_SHARES, unsized)
        return np.ascontiguousarray(rows.T)


@dataclass(frozen=True)
class NamedNash(TolerantNash):
    """The model called `nash`: ranges are read with tolerance, and rollouts play the blueprint."""

    def for_rollouts(self) -> ValidModel:
        """The blueprint itself."""
        return NashModel(_BLUEPRINT)


def _by_move(equilibrium: Equilibrium, situation: Situation) -> Floats:
    """The strategy's chances, as moves x holes."""
    rows, state = np.zeros((MOVES, len(HOLES))), betting_of(situation)
    strategy = equilibrium.strategy(situation)
    for action, chance in zip(strategy.actions, strategy.chances, strict=True):
        rows[column_of_action(state, action)] += chance
    return rows


def _by_strength(situation: Situation, folding: float, raising: float) -> tuple[Floats, Floats]:
    """By hole: the chance to stay in, and then to raise, if about these shares fold and raise."""
    folding = min(max(folding, FOLD_SHARES[0]), FOLD_SHARES[1])
    raising = min(max(raising, RAISE_SHARES[0]), RAISE_SHARES[1])
    strength = worth(situation.board)
    strong, weak = strength * strength, (1 - strength) ** 2

    def above(threshold: float) -> Floats:
        """A logistic curve in the log-odds of strength, which is a half at `threshold`."""
        share = strong / (strong + weak * (threshold / (1 - threshold)) ** 2)
        return LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) * share

    stays = above(folding) if situation.to_call else np.ones(len(HOLES))
    bluffs = BLUFF_SHARE * raising
    return stays, bluffs + (1 - bluffs) * above(1 - raising + bluffs)


def learned_model() -> Learned:
    """A model that has learned nothing yet, and so reads everyone by `TolerantNash`."""
    return Learned(TolerantNash())


def pick_any_model(
    model: ModelSpec | None = None,
    preflop: ModelSpec | None = None,
    postflop: ModelSpec | None = None,
    depth: int | None = None,
) -> ValidModel:
    """`pick_model`, with the solved model among the names."""
    return pick_model(model, preflop, postflop, depth, more={"nash": NamedNash()})

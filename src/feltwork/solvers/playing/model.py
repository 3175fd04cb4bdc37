"""The equilibrium as an opponent model."""

from dataclasses import dataclass

import numpy as np

from feltwork.cards.holes import HOLES
from feltwork.games.situation import Situation, betting_of
from feltwork.models.choice import ModelSpec, pick_model
from feltwork.models.model import MOVES, Floats, ValidModel, column_of_action
from feltwork.solvers.playing.equilibrium import Equilibrium

SLIP = 0.02  # No real player keeps to a strategy exactly.


@dataclass(frozen=True)
class NashModel(ValidModel):
    """Every player is taken to play as `nash` does, but for a few slips."""

    strategy: Equilibrium = Equilibrium()  # noqa: RUF009 - it is frozen

    def predict(self, situation: Situation) -> Floats:
        rows, state = np.full((MOVES, len(HOLES)), SLIP / MOVES), betting_of(situation)
        for action, chance in self.strategy.strategy(situation).choices().items():
            rows[column_of_action(state, action)] += (1 - SLIP) * chance
        return np.ascontiguousarray(rows.T)

    def for_rollouts(self) -> ValidModel:
        return NashModel(Equilibrium(self.strategy.blueprint, iterations=0))


def pick_any_model(
    model: ModelSpec | None = None,
    preflop: ModelSpec | None = None,
    postflop: ModelSpec | None = None,
    depth: int | None = None,
) -> ValidModel:
    """`pick_model`, with the solved model among the names."""
    return pick_model(model, preflop, postflop, depth, more={"nash": NashModel()})

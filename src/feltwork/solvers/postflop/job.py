"""A subgame as `run` drives it. Testing the target costs about an iteration, so it is planned."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from numpy.typing import NDArray

from feltwork.solvers.postflop.subgame import Subgame
from feltwork.solvers.solving import MAX_ITERATIONS

DEFAULT_TARGET_POTS = 0.005
FIRST_EVALUATION = 20  # iterations
DECAY = 2.0  # Exploitability falls about as fast as this power of the iterations, or slower.
GROWTH_BOUNDS = (1.05, 3.0)  # of the iterations, from one evaluation to the next
LEAST_STEP = 3  # iterations


class SubgameJob:
    """Amounts are in pots, and `pot` is one in the unit of the tree's stakes."""

    def __init__(self, subgame: Subgame, pot: float, target: float | None) -> None:
        self.subgame, self._pot, self._target = subgame, pot, target
        self.iterations = 0
        self.exploitability: float | None = None  # when it was last evaluated
        self.expected_iterations = self._due = FIRST_EVALUATION

    def iterate(self, times: int) -> None:
        """Run so many more iterations."""
        self.subgame.iterate(times)
        self.iterations += times

    def value_and_exploitability(self) -> tuple[float, float]:
        """Evaluate the average strategies, and plan when to do so again."""
        self.exploitability = self.subgame.exploitability() / self._pot
        if self._target:
            least, most = GROWTH_BOUNDS
            needed = max((self.exploitability / self._target) ** (1 / DECAY), least)
            growth = min(needed, most)
            self.expected_iterations = ceil(min(self.iterations * needed, MAX_ITERATIONS))
            self._due = max(ceil(self.iterations * growth), self.iterations + LEAST_STEP)
        return self.subgame.value(0) / self._pot, self.exploitability

    def next_evaluation(self, iterations: int) -> int:
        """The count of iterations at which the target may have been reached."""
        return self._due if self._target else 2 * iterations + FIRST_EVALUATION

    def arrays(self) -> Mapping[str, NDArray[Any]]:
        """Nothing: these solves have no checkpoints."""
        return {}


def target_or_default(target: float | None, iterations: int | None) -> float | None:
    """The usual target, unless the caller has said when to stop."""
    return DEFAULT_TARGET_POTS if target is None and iterations is None else target

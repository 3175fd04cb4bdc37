"""How often players at large make each move."""

from feltwork.models.learned.context import Context
from feltwork.models.learned.tree import ContextTree
from feltwork.models.model import SMALL

# In decisions: how much evidence the fixed prior is worth, and a tree's broader context.
PRIOR_WEIGHT, PARENT_WEIGHT = 300.0, 30.0


class Population:
    """Two trees that ask their questions in different orders. Their mean beats either."""

    def __init__(self) -> None:
        self._by_price, self._by_line = ContextTree(PARENT_WEIGHT), ContextTree(PARENT_WEIGHT)
        self._decisions = 0

    @property
    def known(self) -> float:
        """From 0 with no evidence, towards 1."""
        return self._decisions / (self._decisions + PRIOR_WEIGHT)

    def predict(self, context: Context, prior: list[float]) -> list[float]:
        """The chance of each move in `context`.

        The fixed `prior` is mostly wrong about real players in its details, so it gives way in
        full.
        """
        if not (known := self.known):
            return prior
        uniform = _uniform(prior)
        first = self._by_price.predict(context.path, uniform)
        second = self._by_line.predict(context.line, uniform) if context.line else first
        mixed = zip(first, second, prior, strict=True)
        return [known * (a + b) / 2 + (1 - known) * fixed for a, b, fixed in mixed]

    def learn(self, context: Context, prior: list[float], column: int) -> None:
        """Count the move in `column`. Those that `prior` gives no chance were not legal."""
        uniform = _uniform(prior)
        self._by_price.learn(context.path, uniform, column)
        self._by_line.learn(context.line, uniform, column)
        self._decisions += 1


def _uniform(prior: list[float]) -> list[float]:
    """The same chance for each kind of move that is legal, and for each size of raise."""
    sizes = sum(p > 0 for p in prior[SMALL:])
    odds = [p and (1 if column < SMALL else 1 / sizes) for column, p in enumerate(prior)]
    total = sum(odds)
    return [each / total for each in odds]

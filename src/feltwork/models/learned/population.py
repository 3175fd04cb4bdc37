"""How often players at large make each move."""

from collections.abc import Iterator
from itertools import product

from feltwork.models.learned.context import Context
from feltwork.models.learned.tree import ContextTree, Path
from feltwork.models.model import SMALL

# In decisions: how much evidence the prior is worth, and a tree's broader context.
PRIOR_WEIGHT, PARENT_WEIGHT = 300.0, 30.0


class Population:
    """The mean of four trees, which beats each of them.

    Two ask their questions in one order, and two in another. In each pair, one learns departures
    from the prior, which knows the ranges and the board. The other learns from nothing, for
    players of whom the prior's details are wrong.
    """

    def __init__(self) -> None:
        self._trees = [ContextTree(PARENT_WEIGHT) for _ in range(4)]
        self._decisions = 0

    @property
    def known(self) -> float:
        """From 0 with no evidence, towards 1."""
        return self._decisions / (self._decisions + PRIOR_WEIGHT)

    def predict(self, context: Context, prior: list[float]) -> list[float]:
        """The chance of each move in `context`, where the prior gives `prior`."""
        if not (known := self.known):
            return prior
        asked = [tree.predict(path, base) for tree, path, base in self._questions(context, prior)]
        means = (sum(chances) / len(asked) for chances in zip(*asked, strict=True))
        return [known * mean + (1 - known) * p for mean, p in zip(means, prior, strict=True)]

    def learn(self, context: Context, prior: list[float], column: int) -> None:
        """Count the move in `column`. Those that `prior` gives no chance were not legal."""
        for tree, path, base in self._questions(context, prior):
            tree.learn(path, base, column)
        self._decisions += 1

    def _questions(
        self, context: Context, prior: list[float]
    ) -> Iterator[tuple[ContextTree, Path, list[float]]]:
        """Each tree with its path and its base. A rollout's context has only the first path."""
        pairs = product((context.path, context.line), (prior, _uniform(prior)))
        for tree, (path, base) in zip(self._trees, pairs, strict=True):
            if path:
                yield tree, path, base


def _uniform(prior: list[float]) -> list[float]:
    """The same chance for each kind of move that is legal, and for each size of raise."""
    sizes = sum(p > 0 for p in prior[SMALL:])
    odds = [p and (1 if column < SMALL else 1 / sizes) for column, p in enumerate(prior)]
    total = sum(odds)
    return [each / total for each in odds]

"""Context-tree weighting (Willems, Shtarkov and Tjalkens, 1995) on top of a base prediction.

Each node learns how much more often each symbol came than the base said, starting from its
parent's answer. A prediction weighs every depth by how well it has predicted so far.
"""

import math
from collections.abc import Hashable, Sequence
from typing import TypeAlias

Path: TypeAlias = tuple[Hashable, ...]

LEAST_CHANCE = 1e-4
MOST_LOG_ODDS = 8.0  # for or against stopping at a node, so that either side can come back


class _Node:
    __slots__ = ("children", "clock", "expected", "seen", "stop_odds")

    def __init__(self, symbols: int, clock: int) -> None:
        self.seen, self.expected = [0.0] * symbols, [0.0] * symbols
        self.stop_odds = 0.0  # as a logarithm: this node alone, against its subtree
        self.clock = clock
        self.children: dict[Hashable, _Node] = {}


class ContextTree:
    """A tree of counts, with a level for each feature of a path.

    Args:
        prior_weight: how many observations a parent's answer is worth.
        half_life: in how many ticks of `clock`, which the owner advances, the evidence halves.
    """

    def __init__(self, prior_weight: float, half_life: float = math.inf) -> None:
        self.clock = 0
        self.prior_weight, self._half_life = prior_weight, half_life
        self._roots: dict[Hashable, _Node] = {}

    def predict(self, path: Path, base: Sequence[float]) -> list[float]:
        """A chance for each symbol at `path`. One that `base` rules out stays out."""
        mixed = list(base)
        for depth, (node, own) in enumerate(reversed(self._walk(path, base))):
            stop = 1 / (1 + math.exp(-node.stop_odds)) if depth else 1.0
            mixed = [stop * a + (1 - stop) * b for a, b in zip(own, mixed, strict=True)]
        return mixed

    def learn(self, path: Path, base: Sequence[float], symbol: int) -> float:
        """Count `symbol` along `path`. Returns the chance that it was given beforehand."""
        deeper = None
        for node, own in reversed(self._walk(path, base)):
            chance = max(own[symbol], LEAST_CHANCE)
            if deeper is not None:
                stop = 1 / (1 + math.exp(-node.stop_odds))
                odds = node.stop_odds + math.log(chance / deeper)
                node.stop_odds = min(max(odds, -MOST_LOG_ODDS), MOST_LOG_ODDS)
                chance = stop * chance + (1 - stop) * deeper
            deeper = chance
        children = self._roots
        for feature in path:
            if feature not in children:
                children[feature] = _Node(len(base), self.clock)
            node = children[feature]
            node.seen[symbol] += 1
            node.expected = [total + p for total, p in zip(node.expected, base, strict=True)]
            children = node.children
        return base[symbol] if deeper is None else deeper

    def _walk(self, path: Path, base: Sequence[float]) -> list[tuple[_Node, list[float]]]:
        """The nodes on the path that have been met, each with its own prediction."""
        found, children, own, prior_weight = [], self._roots, base, self.prior_weight
        for feature in path:
            if (node := children.get(feature)) is None:
                break
            if node.clock != self.clock:
                self._fade(node)
            odds = [
                p and p * (seen + prior_weight * above) / (expected + prior_weight * p)
                for p, above, seen, expected in zip(
                    base, own, node.seen, node.expected, strict=True
                )
            ]
            total = sum(odds)
            own = [each / total for each in odds]
            found.append((node, own))
            children = node.children
        return found

    def _fade(self, node: _Node) -> None:
        kept, node.clock = 0.5 ** ((self.clock - node.clock) / self._half_life), self.clock
        if kept < 1:
            node.seen = [kept * count for count in node.seen]
            node.expected = [kept * count for count in node.expected]
            node.stop_odds *= kept


class FadingTrees:
    """A tree with a short memory and one with a long one. The better predictor of late leads."""

    def __init__(self, prior_weight: float, short: float, long: float) -> None:
        self._trees = ContextTree(prior_weight, short), ContextTree(prior_weight, long)
        self._kept = 0.5 ** (1 / short)
        self._short_odds = 0.0

    def tick(self, prior_weight: float) -> None:
        """A hand has passed, and the base is now worth so many observations."""
        self._short_odds *= self._kept
        for tree in self._trees:
            tree.clock, tree.prior_weight = tree.clock + 1, prior_weight

    def predict(self, path: Path, base: Sequence[float]) -> list[float]:
        """The mixture of both trees' predictions, as in `ContextTree.predict`."""
        weight = 1 / (1 + math.exp(-self._short_odds))
        short, long = (tree.predict(path, base) for tree in self._trees)
        return [weight * a + (1 - weight) * b for a, b in zip(short, long, strict=True)]

    def learn(self, path: Path, base: Sequence[float], symbol: int) -> None:
        """Count `symbol` in both trees, and favour the one that predicted it better."""
        short, long = (max(t.learn(path, base, symbol), LEAST_CHANCE) for t in self._trees)
        odds = self._short_odds + math.log(short / long)
        self._short_odds = min(max(odds, -MOST_LOG_ODDS), MOST_LOG_ODDS)

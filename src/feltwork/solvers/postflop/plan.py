"""A spot made ready to solve: its tree, locks, symmetries and memory, with nothing allocated."""

import time
from collections.abc import Callable
from dataclasses import replace

from feltwork.cards.holes import unblocked
from feltwork.errors import InputError
from feltwork.machine import Progress
from feltwork.solvers.postflop.job import SubgameJob, target_or_default
from feltwork.solvers.postflop.locks import lock_table, read_locks
from feltwork.solvers.postflop.memory import WHAT_TO_CUT, Footprint, fitting_tree
from feltwork.solvers.postflop.places import TreePlace
from feltwork.solvers.postflop.solution import PostflopSolution
from feltwork.solvers.postflop.spot import Spot
from feltwork.solvers.postflop.subgame import SAME_SUITS, Subgame, suit_symmetries
from feltwork.solvers.solving import run


class SolvePlan:
    """Raises InputError for a lock that cannot be read, or a solve that would not fit in memory.

    `isomorphism=False` deals every card, and `compact` and `threads` are as for `Subgame`.
    """

    def __init__(
        self, spot: Spot, *, compact: bool = False, threads: int = 1, isomorphism: bool = True
    ) -> None:
        self.spot, self._started = spot, time.monotonic()
        ranges = [weights * unblocked(spot.board) for weights in spot.ranges]
        symmetries = suit_symmetries(spot.board, ranges) if isomorphism else [SAME_SUITS]
        self._footprint = Footprint(spot.board, ranges, symmetries, compact, threads)
        self.tree = fitting_tree(spot.game, spot.game.start, self._footprint)
        self.root = TreePlace(spot, self.tree, spot.root)
        self.locks = read_locks(self.root, spot.locks)
        if self.locks and isomorphism:
            by_hole = [*ranges, *(lock.chances for lock in self.locks)]
            named = [card for lock in self.locks for card in lock.place.cards]
            symmetries = suit_symmetries(spot.board, by_hole, named)
            self._footprint = replace(self._footprint, symmetries=symmetries)
        self.bytes = self._footprint.of_tree(self.tree)
        self._footprint.check(self.bytes)
        self.job: SubgameJob | None = None  # once `solve` is under way

    def allocate(self) -> Subgame:
        """The tables, with the locks in place."""
        footprint = self._footprint
        try:
            subgame = Subgame(
                self.tree,
                self.spot.board,
                self.spot.ranges,
                rake=self.spot.rake_in_chips,
                symmetries=footprint.symmetries,
                compact=footprint.compact,
                threads=footprint.threads,
            )
        except MemoryError:
            raise InputError(
                f"This tree needs about {self.bytes / 1e9:,.1f} GB of memory, which the system "
                f"refused. {WHAT_TO_CUT}"
            ) from None
        for (node, dealt), chances in lock_table(self.locks).items():
            subgame.lock(node, chances, dealt)
        return subgame

    def solve(
        self,
        target: float | None = None,
        iterations: int | None = None,
        progress: Progress | None = None,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> PostflopSolution:
        """Iterate until the target, in pots, so many iterations, Ctrl-C, or `cancelled()`."""
        target, subgame = target_or_default(target, iterations), self.allocate()
        self.job = SubgameJob(subgame, self.spot.root.pot, target)
        name = self.spot.name
        result = run(
            self.job,
            name,
            target=target,
            iterations=iterations,
            progress=progress,
            cancelled=cancelled,
        )
        figures = vars(replace(result, seconds=time.monotonic() - self._started))
        return PostflopSolution(**figures, bytes=self.bytes, solved=(self.spot, subgame))

"""The solves of one server. Each runs in a thread, since the native passes release the GIL."""

import secrets
import threading
from functools import lru_cache

from feltwork.errors import InputError
from feltwork.machine import check_memory, pick_workers
from feltwork.solvers.postflop.nodes import PostflopNode
from feltwork.solvers.postflop.plan import SolvePlan
from feltwork.solvers.postflop.solution import PostflopSolution
from feltwork.web.refusals import Missing, Refusal
from feltwork.web.solver_form import SolverForm

MAX_RUNNING = 2
MAX_KEPT = 8  # with those that are running
CACHED_NODES = 128  # of each solve


class Busy(Refusal):
    """As many solves are running as may."""

    status = 429


def plan_of(form: SolverForm) -> SolvePlan:
    """Check a form and size its solve. One core is left for the other pages."""
    return SolvePlan(form.spot(), compact=form.compact, threads=max(pick_workers(None) - 1, 1))


class Solve:
    """One solve, which starts at once. It ends with a `solution`, or else with an `error`."""

    def __init__(self, form: SolverForm, plan: SolvePlan) -> None:
        self.id, self.form, self.plan = secrets.token_urlsafe(6), form, plan
        self.solution: PostflopSolution | None = None
        self.error = "The solve failed. The server's log says why."
        self.node = lru_cache(CACHED_NODES)(self._node)
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    @property
    def running(self) -> bool:
        """Whether it has yet to end."""
        return self._thread.is_alive()

    def cancel(self) -> None:
        """Stop after this iteration, and keep the result so far."""
        self._cancelled.set()

    def discard(self) -> None:
        """Stop, and free the tables now: the cache of nodes is a cycle of references."""
        self.cancel()
        self._thread.join()
        self.node.cache_clear()
        self.solution = self.plan.job = None

    def _run(self) -> None:
        try:
            self.solution = self.plan.solve(
                self.form.target / 100, cancelled=self._cancelled.is_set
            )
        except InputError as error:
            self.error = str(error)

    def _node(self, line: str) -> PostflopNode:
        if self.solution is None:
            raise Missing(self.error)
        return self.solution.node(line)


class Solves:
    """Those that are running, and the latest that have ended, as far as memory allows."""

    def __init__(self) -> None:
        self._solves: dict[str, Solve] = {}
        self._lock = threading.Lock()

    def all(self) -> list[Solve]:
        """The newest first."""
        return list(self._solves.values())[::-1]

    def get(self, id: str) -> Solve:
        """The solve with this id. Raises Missing."""
        if (solve := self._solves.get(id)) is None:
            raise Missing(f"That solve is gone: the server keeps the last {MAX_KEPT} at most.")
        return solve

    def start(self, form: SolverForm) -> Solve:
        """Start a solve, and drop the oldest that have ended if it needs their room."""
        plan = plan_of(form)
        with self._lock:
            running = [solve for solve in self._solves.values() if solve.running]
            if len(running) >= MAX_RUNNING:
                raise Busy(f"{MAX_RUNNING} solves may run at once. Wait for one, or cancel it.")
            check_memory("With those that are running, this solve", _bytes(running) + plan.bytes)
            for solve in [solve for solve in self._solves.values() if solve not in running]:
                if len(self._solves) >= MAX_KEPT or not _fits(_bytes(self.all()) + plan.bytes):
                    self._solves.pop(solve.id).discard()
            solve = Solve(form, plan)
            self._solves[solve.id] = solve
        return solve

    def close(self) -> None:
        """Stop them all."""
        for solve in self.all():
            solve.discard()


def _bytes(solves: list[Solve]) -> int:
    return sum(solve.plan.bytes for solve in solves)


def _fits(needed_bytes: int) -> bool:
    try:
        check_memory("", needed_bytes)
    except InputError:
        return False
    return True

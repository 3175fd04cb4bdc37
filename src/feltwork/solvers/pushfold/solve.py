"""The heads-up Nash push and call strategies, solved afresh: at one stack, or as charts."""

import time
from dataclasses import dataclass
from itertools import pairwise

from feltwork.cards.holes import CLASS_NAMES
from feltwork.cards.weights import Floats
from feltwork.checks import number
from feltwork.results import Reported, Row
from feltwork.solvers.matchups import COMBOS
from feltwork.solvers.pushfold.game import PushFoldGame
from feltwork.solvers.pushfold.table import STACKS_BB

MIN_STACK_BB = 0.01
MAX_STACK_BB = 1000
MAX_ANTE_BB = 10

PLAYS_PROBABILITY = 0.5  # A chart counts a mixed hand as playing from here up.
# Near its edge a hand is all but indifferent, and drifts in and out. Such lapses are no gaps.
MIN_GAP_BB = 1.0
CHART_BB = 20  # The familiar charts stop here, and so does the search for gaps.

Gap = tuple[float, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class PushFoldResult(Reported):
    """The result of `solve_pushfold`. Amounts are in big blinds."""

    stack: float
    ante: float
    push: dict[str, float]
    """How often the small blind pushes each class."""
    call: dict[str, float]
    """How often the big blind calls with it."""
    push_share: float
    """The share of all holes that push, 0 to 1."""
    call_share: float
    value: float
    """What the small blind wins a hand."""
    exploitability: float
    """What a best response wins a hand, taking each seat in turn."""
    seconds: float

    def rows(self) -> list[Row]:
        """One for each starting hand, that `pandas.DataFrame` takes."""
        return [{"hand": h, "push": self.push[h], "call": self.call[h]} for h in self.push]


@dataclass(frozen=True, slots=True, kw_only=True)
class PushFoldChart(Reported):
    """The result of `pushfold_chart`. Amounts are in big blinds."""

    ante: float
    deepest: float
    """The largest stack solved. A hand that plays up to it may play deeper still."""
    push: dict[str, float]
    """The largest stack at which each class pushes."""
    call: dict[str, float]
    push_gaps: dict[str, tuple[Gap, ...]]
    """For each class with gaps below its largest stack: the first and last stack of each."""
    call_gaps: dict[str, tuple[Gap, ...]]
    exploitability: float
    """The worst of any stack's solution."""
    seconds: float

    def rows(self) -> list[Row]:
        """One for each starting hand, that `pandas.DataFrame` takes."""
        return [{"hand": h, "push": self.push[h], "call": self.call[h]} for h in self.push]


def solve_pushfold(stack: float, *, ante: float = 0.0) -> PushFoldResult:
    """The equilibrium when the small blind may only push or fold.

    `stack` is the shorter of the two stacks before blinds and antes, and `ante` is what each
    player pays, both in big blinds.
    """
    start = time.perf_counter()
    stack = number("The stack in big blinds", stack, MIN_STACK_BB, MAX_STACK_BB)
    game = PushFoldGame(stack, _ante(ante))
    push, call = game.solve()
    return PushFoldResult(
        stack=stack,
        ante=game.ante,
        push=dict(zip(CLASS_NAMES, push[0].tolist(), strict=True)),
        call=dict(zip(CLASS_NAMES, call[0].tolist(), strict=True)),
        push_share=float(push[0] @ COMBOS / COMBOS.sum()),
        call_share=float(call[0] @ COMBOS / COMBOS.sum()),
        value=game.value(push, call).item(),
        exploitability=game.exploitability(push, call).item(),
        seconds=time.perf_counter() - start,
    )


def pushfold_chart(*, ante: float = 0.0) -> PushFoldChart:
    """The largest stack at which each class pushes and calls, to 25 big blinds in steps of 0.1.

    `ante` is what each player pays, in big blinds. Every stack is solved: bisecting would assume
    that no hand has a gap.
    """
    start = time.perf_counter()
    game = PushFoldGame(STACKS_BB, _ante(ante))
    push, call = game.solve()
    (pushes, push_gaps), (calls, call_gaps) = _chart(push), _chart(call)
    return PushFoldChart(
        ante=game.ante,
        deepest=float(STACKS_BB[-1]),
        push=pushes,
        call=calls,
        push_gaps=push_gaps,
        call_gaps=call_gaps,
        exploitability=float(game.exploitability(push, call).max()),
        seconds=time.perf_counter() - start,
    )


def _ante(ante: float) -> float:
    return number("The ante in big blinds", ante, 0, MAX_ANTE_BB)


def _chart(strategy: Floats) -> tuple[dict[str, float], dict[str, tuple[Gap, ...]]]:
    stacks: list[float] = STACKS_BB.tolist()
    largest, gaps = {}, {}
    for name, plays in zip(CLASS_NAMES, strategy.T >= PLAYS_PROBABILITY, strict=True):
        rows = plays.nonzero()[0].tolist()  # Never empty: the blind puts the least stack all-in.
        largest[name] = stacks[rows[-1]]
        lapses = [(stacks[a + 1], stacks[b - 1]) for a, b in pairwise(rows) if b > a + 1]
        if wide := tuple(foul for foul in lapses if _is_gap(*foul)):
            gaps[name] = wide
    return largest, gaps


def _is_gap(first: float, last: float) -> bool:
    return first < CHART_BB and round(last - first, 6) >= MIN_GAP_BB

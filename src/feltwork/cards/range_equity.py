"""Each range's share of the pot if all the cards are dealt."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import add

import numpy as np

from feltwork import _native
from feltwork.cards.card import DECK, Cards, CardsLike, format_cards, parse_board, parse_cards
from feltwork.cards.ranges import Range, RangeLike
from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.machine import pick_seed, pick_workers
from feltwork.results import Reported, Row
from feltwork.text import count, quote

MAX_RANGES = 10
DEFAULT_TRIALS = 1_000_000
MAX_TRIALS = 10**12

# By the size of the board: the most work that is done exactly, and the work in one part of a job.
# Work is the product of the ranges' sizes, times the number of ranges.
EXACT_WORK = {0: 10_000, 3: 3_000_000, 4: 20_000_000, 5: 20_000_000}
PART_WORK = {0: 100, 3: 100_000, 4: 500_000, 5: 500_000}
# A part takes milliseconds, so that Ctrl-C is prompt. Parts never depend on the workers.
PART_DEALS = 2**17

# Deals in which holes clash are thrown in. A pilot run finds how many deals a trial takes.
PILOT_TRIALS = 64
MAX_DEALS_PER_TRIAL = 2**18
DEAL_BUDGET = 200_000_000  # A few seconds' worth; the default number of trials shrinks to fit.
SLOW_DEALS_PER_TRIAL = 500  # Above this, trials that were asked for must fit the budget too.

Sums = list[float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Equity(Reported):
    """The result of `equity`. Each tuple is in the order of the ranges, and runs from 0 to 1."""

    equities: tuple[float, ...]
    wins: tuple[float, ...]
    """How often the range takes the whole pot."""
    ties: tuple[float, ...]
    """How often it splits the pot."""
    standard_errors: tuple[float, ...]
    exact: bool
    trials: int
    """The number of showdowns, sampled or counted."""
    seconds: float
    seed: int | None
    """None if the result is exact."""

    def rows(self) -> list[Row]:
        """One for each range, numbered from 1, that `pandas.DataFrame` takes."""
        columns = zip(self.equities, self.wins, self.ties, self.standard_errors, strict=True)
        return [
            {"range": place, "equity": share, "win": win, "tie": tie, "standard_error": error}
            for place, (share, win, tie, error) in enumerate(columns, 1)
        ]


def equity(
    ranges: Iterable[RangeLike],
    *,
    board: CardsLike = "",
    dead: CardsLike = "",
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Equity:
    """The equity of 2 to 10 ranges: exact if that is cheap, and sampled if not or given `trials`.

    Args:
        ranges: each a `Range`, text like `"QQ+, AKs"`, two cards, or 1,326 weights.
        board: none, three, four or five cards.
        dead: cards that are out of the deck.
        trials: the number of deals to sample. By default 1,000,000, where it is not exact.
        seed: repeats a sampled result, for any number of workers.
        workers: the most threads; by default one for each core.

    Returns:
        An `Equity`, with each range's share of the pot in the order given.

    Raises:
        InputError: if something cannot be read, or the ranges need the same cards.
    """
    start = time.perf_counter()
    if trials is not None:
        trials = whole("trials", trials, 1, MAX_TRIALS)
    seed, workers = pick_seed(seed), pick_workers(workers)
    board = parse_board(board)
    spot = _make_spot(ranges, board, parse_cards(dead))
    players, matchups = len(spot.sizes), math.prod(spot.sizes)

    exact = trials is None and matchups * players <= EXACT_WORK[len(board)]
    if exact:
        step = PART_WORK[len(board)] // players
        enumerator = _native.EquityEnumerator(spot)
        sums = _add_up(
            lambda first: enumerator.tally(first, step), range(0, matchups, step), workers
        )
    else:
        sums = _sample(_native.EquitySampler(spot), trials, seed, workers)

    showdowns, weight = sums[:2]
    if not weight > 0:
        raise InputError("These ranges cannot be dealt together: they need the same cards.")
    # Exact sums are differences, so rounding can leave them a hair outside 0 to 1.
    means = tuple([min(max(total / weight, 0.0), 1.0) for total in sums[2 : 2 + 4 * players]])
    errors = [
        0.0 if exact else math.sqrt(max(square - mean**2, 0) / max(showdowns - 1, 1))
        for mean, square in zip(means[2::4], means[3::4], strict=True)
    ]
    return Equity(
        equities=means[2::4],
        wins=means[0::4],
        ties=means[1::4],
        standard_errors=tuple(errors),
        exact=exact,
        trials=int(showdowns),
        seconds=time.perf_counter() - start,
        seed=None if exact else seed,
    )


def _make_spot(given: Iterable[RangeLike], board: Cards, dead: Cards) -> _native.EquitySpot:
    if isinstance(given, (str, Range)) or not isinstance(given, Iterable):
        raise InputError(f"Give a list of ranges, like ['AKs', 'QQ'], not {quote(given)}.")
    ranges = [Range(each) for each in islice(given, MAX_RANGES + 1)]
    if not 2 <= len(ranges) <= MAX_RANGES:
        found = len(ranges) if len(ranges) < 2 else "more"
        raise InputError(f"Equity takes 2 to {MAX_RANGES} ranges, not {found}.")
    if both := set(board) & set(dead):
        raise InputError(f"{min(both)} is both on the board and dead.")
    if len(dead) + 2 * len(ranges) + 5 > len(DECK):
        raise InputError(f"{len(dead)} dead cards leave too few to deal {len(ranges)} hands.")
    spot = _native.EquitySpot(np.array([each.weights for each in ranges]), board, dead)
    if 0 in spot.sizes:
        raise InputError(_why_not_dealt(ranges, spot.sizes.index(0), board + dead))
    return spot


def _why_not_dealt(ranges: list[Range], place: int, seen: Cards) -> str:
    start = f"Range {place + 1}, {quote(str(ranges[place]))}, cannot be dealt"
    needed = {card for hole in ranges[place] for card in hole}
    if not needed:
        return f"{start}: it has no hands."
    known = [each for at, each in enumerate(ranges) if at != place and len(each) == 1]
    taken = needed & {*seen, *(card for each in known for hole in each for card in hole)}
    cards = format_cards(sorted(taken, reverse=True)) or "the cards that it needs"
    return f"{start}: the board, the dead cards or other hands hold {cards}."


def _sample(sampler: _native.EquitySampler, asked: int | None, seed: int, workers: int) -> Sums:
    cost = _deals_per_trial(sampler)
    affordable = DEAL_BUDGET // cost
    trials = asked or min(DEFAULT_TRIALS, affordable)
    if cost > SLOW_DEALS_PER_TRIAL and trials > affordable:
        raise InputError(
            f"These ranges fit together in only about one deal of {cost:,}. "
            f"Ask for at most {count(affordable, 'trial')}, or widen them."
        )
    step = max(PART_DEALS // cost, 1)
    return _add_up(
        lambda first: sampler.tally(seed, first, min(step, trials - first), DEAL_BUDGET),
        range(0, trials, step),
        workers,
    )


def _deals_per_trial(sampler: _native.EquitySampler) -> int:
    """To a factor of two, and the same for every seed, so that no seed is refused by luck."""
    redeals = PILOT_TRIALS
    while redeals <= PILOT_TRIALS * MAX_DEALS_PER_TRIAL:
        if sampler.tally(0, 0, PILOT_TRIALS, redeals)[0] == PILOT_TRIALS:
            return redeals // PILOT_TRIALS
        redeals *= 2
    raise InputError(
        "These ranges cannot be dealt together, or too rarely to sample: they need the same cards."
    )


def _add_up(play: Callable[[int], Sums], parts: Sequence[int], workers: int) -> Sums:
    """Add the parts' sums in order, so that even the rounding is the same for any workers."""
    threads = min(workers, len(parts))
    results = map(play, parts) if threads == 1 else _in_threads(play, parts, threads)
    total = next(results)
    for sums in results:
        total = list(map(add, total, sums))
    return total


def _in_threads(play: Callable[[int], Sums], parts: Sequence[int], threads: int) -> Iterator[Sums]:
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        # Only a few parts are queued at a time: that bounds memory, and the wait after Ctrl-C.
        submitted = (pool.submit(play, part) for part in parts)
        queue = deque(islice(submitted, 4 * threads))
        while queue:
            yield queue.popleft().result()
            queue.extend(islice(submitted, 1))

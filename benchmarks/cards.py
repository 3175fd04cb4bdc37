"""The evaluator and equity beside eval7, on one core."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice, product

import eval7
import numpy as np

from benchmarks.measure import Row, race
from feltwork import cards
from feltwork.cards.card import DECK

PEER_DECK = [eval7.Card(str(card)) for card in DECK]
PEER_SHOWDOWNS = 200_000  # The loop over eval7 is timed on this many, and compared by rate.


def run() -> Iterator[Row]:
    yield _batch()
    yield _sampled("AsKs", "22+, A2s+, KTs+, QTs+, JTs, ATo+, KQo")
    yield _exact("15%", "30%", "Qs7h2d", 400)


def _batch() -> Row:
    decks = np.tile(np.arange(52, dtype=np.uint8), (1_000_000, 1))
    hands = np.random.default_rng(1).permuted(decks, axis=1)[:, :7]
    peer_hands = [[PEER_DECK[card] for card in hand] for hand in hands[:100_000].tolist()]

    def theirs() -> int:
        return len([eval7.evaluate(hand) for hand in peer_hands])

    batch = np.ascontiguousarray(hands)
    ours = _repeat(lambda: len(cards.evaluate_many(batch)), 10)
    return race("batch evaluation of seven cards, as uint8", ours, theirs, "eval7", 150)


def _sampled(hero: str, villain: str, trials: int = 2_000_000) -> Row:
    hole, against = _peer_cards(cards.parse_cards(hero)), eval7.HandRange(villain)

    def ours() -> int:
        return cards.equity([hero, villain], trials=trials, seed=1, workers=1).trials

    def theirs() -> int:
        eval7.py_hand_vs_range_monte_carlo(hole, against, [], trials)
        return trials

    work = f"sampled equity, {hero} against {len(cards.Range(villain))} holes"
    return race(work, ours, theirs, "eval7's native routine", 3)


def _exact(hero: str, villain: str, board: str, times: float) -> Row:
    def ours() -> int:
        result = cards.equity([hero, villain], board=board, workers=1)
        assert result.exact
        return result.trials

    def theirs() -> int:
        shared = cards.parse_cards(board)
        showdowns = halves = 0
        for a, b in product(cards.Range(hero), cards.Range(villain)):
            used = {*a, *b, *shared}
            if len(used) < 4 + len(shared):
                continue
            first, second = tuple(_peer_cards(a + shared)), tuple(_peer_cards(b + shared))
            runouts = combinations(_peer_cards(set(DECK) - used), 5 - len(shared))
            for runout in islice(runouts, PEER_SHOWDOWNS):
                mine, other = eval7.evaluate(first + runout), eval7.evaluate(second + runout)
                halves += (mine > other) + (mine >= other)
                showdowns += 1
            if showdowns >= PEER_SHOWDOWNS:
                break
        return showdowns

    work = f"exact equity, {hero} against {villain}" + (f" on {board}" if board else "")
    return race(work, _repeat(ours, 5), theirs, "a loop over eval7", times)


def _repeat(work: Callable[[], int], times: int) -> Callable[[], int]:
    return lambda: sum(work() for _ in range(times))


def _peer_cards(some) -> list:
    return [PEER_DECK[card] for card in some]

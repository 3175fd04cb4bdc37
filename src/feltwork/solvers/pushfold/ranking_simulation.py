"""The simulation behind the rankings: a hand moves all-in, first to raise, at a table of equals.

The players ahead have not raised. So none of them holds a premium hand; those with a fair hand
have limped and now call; the rest have folded. Each player behind calls on waking up with a strong
hand. Together those behind call about as often as the big blind does heads-up, so the more there
are, the stronger the hand that calls.
"""

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.holes import HOLE_CARDS, HOLE_CLASSES
from feltwork.cards.ranking import evaluate_many
from feltwork.cards.weights import Floats
from feltwork.solvers.matchups import CLASSES, COMBOS, HOLE_MASKS, class_equities, class_weights
from feltwork.solvers.pushfold.game import SMALL_BLIND_BB, PushFoldGame

MAX_PLAYERS = 10
OPPONENTS = MAX_PLAYERS - 1
SPOTS = {
    spot: row
    for row, spot in enumerate(
        (players, behind) for players in range(2, MAX_PLAYERS + 1) for behind in range(players)
    )
}
"""The row of each (players, players yet to act)."""

STACK_BB = 10
# Shares of all holes, from the strongest.
RAISING_SHARE = 0.10
LIMPING_SHARE = 0.25
CALLING_SHARE = 0.37  # The Nash call at this stack. It is divided among the players behind.

TABLE_DEALS = 1_000_000
TABLE_SEED = 1
BATCH_DEALS = 500
UNITS_PER_BB = 1000  # Values are stored as whole numbers.


def derive_table() -> NDArray[np.int16]:
    """The shipped table: what each class wins in each of `SPOTS`, in `UNITS_PER_BB`."""
    return (simulate(TABLE_DEALS, TABLE_SEED) * UNITS_PER_BB).round().astype(np.int16)


def simulate(deals: int, seed: int) -> Floats:
    """The big blinds that each class wins in each of `SPOTS`.

    Each deal of nine opponents and a board is played by every hole that is left in the deck, and
    in every spot. So the classes are compared on the same luck.
    """
    rng = np.random.default_rng(seed)
    percentiles = strength_percentiles()
    won, played = np.zeros((2, len(SPOTS), CLASSES))
    for _ in range(0, deals, BATCH_DEALS):
        batch = _Batch(rng, percentiles)
        for (players, behind), row in SPOTS.items():
            winnings, hands = batch.play(players - 1 - behind, behind)
            won[row] += winnings
            played[row] += hands
    values: Floats = won / played
    return values


def strength_percentiles() -> Floats:
    """The share of holes that do better than each class against the heads-up Nash push."""
    push, weights = PushFoldGame(STACK_BB).solve()[0, 0], class_weights()
    order = np.argsort(-((weights * class_equities()) @ push) / (weights @ push))
    percentiles = np.empty(CLASSES)
    percentiles[order] = (COMBOS[order].cumsum() - COMBOS[order]) / COMBOS.sum()
    return percentiles


class _Batch:
    """Deals of nine opponents and a board, and how each class does against each opponent."""

    def __init__(self, rng: np.random.Generator, percentiles: Floats) -> None:
        decks = rng.random((BATCH_DEALS, 52)).argsort(axis=1)
        boards, theirs = decks[:, :5], decks[:, 5 : 5 + 2 * OPPONENTS].reshape(-1, OPPONENTS, 2)
        dealt = (1 << decks[:, : 5 + 2 * OPPONENTS]).sum(axis=1)
        # Every deal leaves the same number of holes, so they make a rectangle.
        ours = np.nonzero(dealt[:, None] & HOLE_MASKS == 0)[1].reshape(BATCH_DEALS, -1)
        self.ranks, our_ranks = _ranks(theirs, boards), _ranks(HOLE_CARDS[ours], boards)

        high, low = theirs.max(axis=2), theirs.min(axis=2)
        self.percentiles = percentiles[HOLE_CLASSES[high * (high - 1) // 2 + low]]
        cells = HOLE_CLASSES[ours] + CLASSES * np.arange(BATCH_DEALS)[:, None]

        def by_class(chosen: NDArray[np.intp]) -> Floats:
            counts = np.bincount(chosen.ravel(), minlength=BATCH_DEALS * CLASSES)
            return counts.reshape(BATCH_DEALS, CLASSES).astype(np.float64)

        self.hands = by_class(cells)
        each = self.ranks.T[:, :, None]
        self.wins = np.array([by_class(cells[our_ranks > rank]) for rank in each])
        self.ties = np.array([by_class(cells[our_ranks == rank]) for rank in each])

    def play(self, ahead: int, behind: int) -> tuple[Floats, Floats]:
        """The big blinds won and the hands played, by class."""
        percentiles = self.percentiles[:, : ahead + behind]
        unraised = np.flatnonzero((percentiles[:, :ahead] >= RAISING_SHARE).all(axis=1))
        shares = [LIMPING_SHARE] * ahead + [CALLING_SHARE / max(behind, 1)] * behind
        calls = percentiles[unraised] < shares

        blinds = np.zeros(ahead + 1 + behind)
        blinds[-2:] = SMALL_BLIND_BB, 1
        pot = STACK_BB * (1 + calls.sum(axis=1)) + ~calls @ np.delete(blinds, ahead)

        ranks = np.where(calls, self.ranks[unraised, : ahead + behind], 0)
        best, called = ranks.argmax(axis=1), calls.any(axis=1)
        sharers = 1 + (ranks == ranks.max(axis=1, keepdims=True)).sum(axis=1)
        hands = self.hands[unraised]
        stolen, contested = np.where(called, 0, pot), np.where(called, pot, 0)
        taken = stolen @ hands + contested @ self.wins[best, unraised]
        taken += (contested / sharers) @ self.ties[best, unraised]
        played = hands.sum(axis=0)
        return taken - STACK_BB * played, played


def _ranks(holes: NDArray[np.integer], boards: NDArray[np.integer]) -> NDArray[np.int32]:
    """The rank of each of a deal's holes on its board."""
    hands = np.empty((*holes.shape[:2], 7), dtype=np.uint8)
    hands[..., :2], hands[..., 2:] = holes, boards[:, None]
    return evaluate_many(hands.reshape(-1, 7)).reshape(holes.shape[:2])

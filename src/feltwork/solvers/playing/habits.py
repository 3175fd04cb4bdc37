"""How each player at a ring table departs from the blueprint, learned a hand at a time.

A habit in a context is a sum of terms, from broad to narrow, each with a normal belief. Half are
the table's, and half the player's own. native/ring_habits.hpp says what each habit does.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from feltwork._native import HABIT_CONTEXT_SHAPE, RING_MOVES_READ, RingPlayer, RingReader
from feltwork.cards.holes import HOLES
from feltwork.games.decision import follow
from feltwork.games.event import BOARD_CARDS, DECISIONS
from feltwork.games.hand import Hand
from feltwork.games.setup import Setup
from feltwork.models.learned.learned import revealed_holes
from feltwork.models.model import Floats
from feltwork.solvers.playing import ring

STAYING, RAISING, HONESTY, SHOVING, MIXING = range(5)
# Prior variances. Each term's is that of its level, times that of its habit.
HABIT_VARIANCES = (1.0, 0.6, 0.6, 2.0, 0.6)
TABLE_VARIANCES = (0.2, 0.3, 0.3, 0.2, 0.2, 0.2)  # by level, as in `_terms`
PLAYER_VARIANCES = (0.4, 0.6, 0.4, 0.15, 0.15, 0.15)
DRIFT_HANDS = 3_000  # Players change, so a belief regains its prior variance over about so many.

# The log likelihood ratio of the learned habits to the blueprint, in nats: where they begin to be
# trusted, where they are in full, and the most that is kept, so that a change is soon noticed.
FIRST_NATS, FULL_NATS, MAX_NATS = 4.0, 8.0, 40.0
MEMORY_HANDS = 1_000  # over which that ratio fades
TABLE_ROW, STRANGER_ROW = 0, 1  # The second stays as it began, for players who are new.
_WORDS = (("folds too often", "calls too often"), ("raises too seldom", "raises too often"))


def _terms() -> NDArray[np.int32]:
    """The numbers of each context's terms, as contexts x levels."""
    street, raises, role, price = np.indices(HABIT_CONTEXT_SHAPE).reshape(4, -1)
    postflop = street > 0
    levels = (
        [0 * street],
        [postflop],
        [postflop, np.minimum(raises, 2)],
        [street, raises],
        [street, np.minimum(raises, 2), role],
        [postflop, np.minimum(raises, 2), price],
    )
    numbers, first = [], 0
    for features in levels:
        number = np.unique(features, axis=1, return_inverse=True)[1].ravel()
        numbers.append(first + number)
        first += number.max() + 1
    return np.ascontiguousarray(np.transpose(numbers), np.int32)


TERMS = _terms()


def _prior(by_level: Sequence[float]) -> Floats:
    """Variances, as terms x habits."""
    variances = np.empty(TERMS.max() + 1)
    variances[TERMS] = by_level
    return np.outer(variances, HABIT_VARIANCES)


_TABLE_PRIOR, _PLAYER_PRIOR = _prior(TABLE_VARIANCES), _prior(PLAYER_VARIANCES)
_IN_CONTEXT = np.eye(len(_TABLE_PRIOR))[TERMS].sum(axis=1)  # contexts x terms


def reader(setup: Setup) -> RingReader:
    """The one reader for this game, whatever the stacks."""
    return _reader(ring.player(setup, None))


@lru_cache(maxsize=4)
def _reader(player: RingPlayer) -> RingReader:
    return RingReader(player, TERMS)


class TableHabits:
    """What is known of the players that one bot has met at ring tables, by name."""

    def __init__(self) -> None:
        self._rows: dict[str, int] = {}  # of the arrays, which are rows x terms x habits
        self._priors = np.array([_TABLE_PRIOR, _PLAYER_PRIOR])
        self._means, self._variances = np.zeros_like(self._priors), self._priors.copy()
        self._nats: dict[str, float] = {}

    def trust(self, name: str) -> float:
        """From 0 for a player who may well follow the blueprint, to 1 for one who does not."""
        share = (self._nats.get(name, 0.0) - FIRST_NATS) / (FULL_NATS - FIRST_NATS)
        return min(max(share, 0.0), 1.0)

    def trusted(self, names: Sequence[str]) -> Floats:
        """The players' terms, each scaled by `trust`, as players x terms x habits."""
        trusts = np.array([self.trust(name) for name in names])
        means: Floats = self._with_table(self._means, names) * trusts[:, None, None]
        return means

    def most_marked(self, names: Sequence[str], postflop: bool) -> tuple[str, str]:
        """Which of these players departs most on such a street, and how: `folds too often`."""
        broadest = TERMS[-1 if postflop else 0, :2]
        habits = self.trusted(names)[:, broadest, : len(_WORDS)].sum(axis=1)
        player, habit = divmod(int(np.abs(habits).argmax()), len(_WORDS))
        return names[player], _WORDS[habit][int(habits[player, habit] > 0)]

    def learn(self, hand: Hand, players: Collection[str]) -> None:
        """Learn the habits of `players`, from the moves and the showdown of `hand`.

        It teaches nothing if it is heads-up, if the engine cannot follow it, or if it has more
        than `RING_MOVES_READ` moves.
        """
        events = [event for event in hand.events if event.kind in DECISIONS]
        if len(hand.players) == 2 or not 0 < len(events) <= RING_MOVES_READ:
            return
        states, followed = follow(hand.setup, events, hand.board)
        if len(followed) < len(events):
            return
        seats = [seat for seat, name in enumerate(hand.players) if name in players]
        revealed = np.zeros((len(hand.players), len(HOLES)))
        for seat in seats:
            holes = revealed_holes(hand, seat) if seat in states[-1].live else None
            revealed[seat] = 1 if holes is None else holes
        ratios, places = np.empty(len(hand.players)), np.empty((len(events), 2), np.int32)
        found = np.empty((len(events), 2, len(HABIT_VARIANCES)))
        moves = reader(hand.setup).weigh(
            states,
            hand.board[: BOARD_CARDS[states[-1].last.street]],
            self._with_table(self._means, hand.players),
            self._with_table(self._variances, hand.players),
            revealed,
            ratios,
            places,
            found,
        )
        names = [hand.players[seat] for seat in seats]
        for name, ratio in zip(names, ratios[seats].tolist(), strict=True):
            nats = self._nats.get(name, 0.0) * (1 - 1 / MEMORY_HANDS) + ratio
            self._nats[name] = min(max(nats, 0.0), MAX_NATS)
        movers, contexts = places[:moves].T
        counted = np.ones((1 + len(seats), 1, moves))  # for the table, and then for each player
        counted[1:, 0] = np.equal.outer(seats, movers)
        in_terms = counted * _IN_CONTEXT[contexts].T
        rows = [TABLE_ROW, *map(self._own_row, names)]
        self._update(rows, in_terms @ found[:moves, 0], in_terms @ found[:moves, 1])

    def _update(self, rows: list[int], slopes: Floats, curvatures: Floats) -> None:
        """One Newton step on a hand's log-likelihood, whose curvatures are negated."""
        variances, priors = self._variances[rows], self._priors[np.minimum(rows, STRANGER_ROW)]
        variances /= np.maximum(1 + variances * curvatures, 0.5)
        self._means[rows] += variances * slopes
        self._variances[rows] = np.minimum(variances + priors / DRIFT_HANDS, priors)

    def _own_row(self, name: str) -> int:
        if name not in self._rows:
            self._rows[name] = len(self._means)
            self._means = np.concatenate([self._means, self._means[[STRANGER_ROW]]])
            self._variances = np.concatenate([self._variances, self._variances[[STRANGER_ROW]]])
        return self._rows[name]

    def _with_table(self, values: Floats, names: Sequence[str]) -> Floats:
        """Each player's own means or variances, plus the table's."""
        sums: Floats = values[[self._rows.get(name, STRANGER_ROW) for name in names]]
        sums += values[TABLE_ROW]
        return sums

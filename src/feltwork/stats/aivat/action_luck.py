"""AIVAT's control variates for a bot's own randomness.

Each is a value of the move that was made, less its mean under the bot's stated policy.
"""

import math
import random
from functools import cache

import numpy as np

from feltwork import _native
from feltwork._native import Betting
from feltwork.cards.card import DECK
from feltwork.cards.holes import HOLES
from feltwork.cards.versus_random import equity_vs_random
from feltwork.cards.weights import Floats
from feltwork.games.action import Action
from feltwork.games.engine import advance
from feltwork.games.event import BOARD_CARDS
from feltwork.games.table import Table

RUNOUTS = 12  # boards that stand for those to come
# The share of all holes that a hole beats, by its tier in `_native.read_board`.
_TIER_STRENGTHS = np.array([10, 27, 42, 55, 65, 74, 81, 87, 92, 95.5, 98, 99.5]) / 100
_BUCKET_STRENGTHS = _TIER_STRENGTHS.repeat(_native.BUCKET_SHAPE[1])
STRENGTH_BANDS = 12  # into which a range that has yet to answer is cut

# A raise may be folded to. Each column takes that to happen below one margin of the opponent's
# equity against a random hole over the price of a call.
FOLD_MARGINS = np.array([0, 0.12, 0.25, 0.45])
STRONG_EQUITY = 0.65  # above which an opponent may bet, or re-raise
SOFTNESS = 0.03  # of each such threshold, in equity
POTS_TO_COME = (3, 2.5, 1.5, 0.7)  # by street
STAGES = (0, 1, 1, 2)  # by street: the flop and the turn share their columns

# The prior mean of each column's weight, in the order of `_values`. A pair is for the share of the
# pot in which the seat is ahead, and that in which it is behind.
_PRIOR_WEIGHTS = {
    "showdown value": (1,),
    "fold equity, for each of FOLD_MARGINS": (0.5, 0.1, 0.1, 0),
    "later bets": (0, 0),
    "later bets x the opponent's strength": (0.3, -0.2),
    "later bets x its strength^4": (0, 0),
    "later bets if it is strong": (0, 0),
    "a re-raise x its strength^4": (0, 0),
    "a re-raise if it is strong": (0, 0),
}
_WEIGHTS = [weight for weights in _PRIOR_WEIGHTS.values() for weight in weights]
SHOWDOWN_SPREAD, SPREAD, STAGE_CORRELATION = 0.15, 0.3, 0.6
# The columns: a player's own moves or the others', by stage, by kind of value.
ACTION_SHAPE = (2, max(STAGES) + 1, len(_WEIGHTS))
ACTION_COLUMNS = math.prod(ACTION_SHAPE)


@cache
def action_prior() -> tuple[Floats, Floats]:
    """The mean and covariance of the normal prior on these columns' weights."""
    spreads = np.array([SHOWDOWN_SPREAD] + [SPREAD] * (len(_WEIGHTS) - 1))
    stages = STAGE_CORRELATION + (1 - STAGE_CORRELATION) * np.eye(ACTION_SHAPE[1])
    covariance = np.kron(np.eye(2), np.kron(stages, np.diag(spreads**2))).astype(float)
    return np.tile(np.array(_WEIGHTS, float), ACTION_SHAPE[0] * ACTION_SHAPE[1]), covariance


class ShowdownShares:
    """How the seats stand on one street, for each hole that the `hidden` seat may have.

    Nothing here depends on the hole that it did have.
    """

    def __init__(self, table: Table, street: int, hidden: int | None, rng: random.Random) -> None:
        self.street, self._hidden, self._board = street, hidden, table.board[: BOARD_CARDS[street]]
        self._holes = {seat: hole for seat, hole in enumerate(table.holes) if seat != hidden}
        seen = set(self._board).union(*self._holes.values())
        deck, missing = [card for card in DECK if card not in seen], 5 - len(self._board)
        # Dealing the deck out spreads the boards, and leaves each hole most of them.
        count, cards = RUNOUTS if missing else 1, list[int]()
        while len(cards) < count * missing:
            cards += rng.sample(deck, min(len(deck) // missing, count) * missing)
        boards = [(*self._board, *cards[n * missing : (n + 1) * missing]) for n in range(count)]
        self._ranks = {
            seat: np.array([[_native.evaluate((*hole, *board))] for board in boards])
            for seat, hole in self._holes.items()
        }
        self._unblocked = np.ones((count, 1), bool)
        if hidden is not None:
            self._readings = np.empty((count, 2, len(HOLES)), np.int32)
            for board, reading in zip(boards, self._readings, strict=True):
                _native.read_board(board, reading)
            self._ranks[hidden] = self._readings[:, 0]
            self._unblocked = self._ranks[hidden] > 0
        self._counts = np.maximum(self._unblocked.sum(axis=0), 1)

    def share(self, seat: int, rivals: list[int]) -> Floats:
        """By hole, the share of the pot that `seat` wins from `rivals` at a showdown."""
        own, best = self._ranks[seat], self._ranks[rivals[0]]
        for rival in rivals[1:]:
            best = np.maximum(best, self._ranks[rival])
        halves = ((own > best) & self._unblocked).sum(axis=0) + (
            (own >= best) & self._unblocked
        ).sum(axis=0)
        shares: Floats = halves / (2 * self._counts)
        return shares

    def strength(self, rivals: list[int]) -> Floats:
        """The best of their equities against a random hole: by hole, if one of them is hidden."""
        known = [self._holes[seat] for seat in rivals if seat != self._hidden]
        best = np.array([max((equity_vs_random(h, self._board) for h in known), default=0.0)])
        if self._hidden in rivals:
            tiers = np.where(self._unblocked, _BUCKET_STRENGTHS[self._readings[:, 1]], 0)
            best = np.maximum(best, tiers.sum(axis=0) / self._counts)
        return best


def action_luck(
    state: Betting, actions: list[Action], shift: Floats, shares: ShowdownShares
) -> Floats:
    """The control variates of one decision, by seat.

    Args:
        state: the betting before the move.
        actions: those that the policy offered.
        shift: by action and hole, its probability now that the move is made, less that before. Its
            mean is zero, and the columns are linear in it.
        shares: how the seats stand on this street.
    """
    seat = state.turn
    rivals = [other for other in state.live if other != seat]
    strength, ahead = shares.strength(rivals), shift * shares.share(seat, rivals)
    if len(strength) > 1:
        bands = np.eye(STRENGTH_BANDS)[(strength * STRENGTH_BANDS * 0.999).astype(int)]
        strength = strength @ bands / np.maximum(bands.sum(axis=0), 1)
    else:
        bands = np.ones((shift.shape[1], 1))
    values = _values(state, actions, shift @ bands, ahead @ bands, strength)
    columns = np.zeros((len(state.stacks), *ACTION_SHAPE))
    columns[seat, 0, STAGES[state.street]] = values
    columns[rivals, 1, STAGES[state.street]] = -values / len(rivals)
    return columns.reshape(len(columns), -1)


def _values(
    state: Betting, actions: list[Action], mass: Floats, ahead: Floats, strength: Floats
) -> Floats:
    """Each kind of value, summed over actions and bands. It counts from the chips now behind."""
    stakes = np.array([_amounts(state, action) for action in actions]).T[..., None]
    added, pot, owed, to_come, reraise = stakes
    showdown = ahead * pot - mass * added
    margin = strength - owed / np.maximum(pot, 1)
    folds = np.where(owed > 0, _above(FOLD_MARGINS[:, None, None], margin), 0)
    fold_equity = folds * (mass * state.pot - showdown)
    strong = _above(strength, STRONG_EQUITY)
    threats = np.array([np.ones_like(strength), strength, strength**4, strong])[:, None, None]
    sides = np.array([ahead, mass - ahead])
    later = threats * sides * to_come * (1 - folds[0])
    kinds = (showdown, fold_equity, later, threats[2:] * sides * reraise)
    return np.concatenate([kind.sum(axis=(-2, -1)).ravel() for kind in kinds])


def _amounts(state: Betting, action: Action) -> tuple[float, ...]:
    """What a move adds, the pot once it is called, the call, later bets, and a re-raise."""
    if action.kind == "fold":
        return 0, 0, 0, 0, 0
    seat, after = state.turn, advance(state, action)
    most = max(min(state.stacks[seat], state.cover - state.bets[seat]), state.to_call)
    raised = action.kind == "raise"
    added = min(action.amount - state.bets[seat], most) if raised else state.to_call
    owed = added - state.to_call
    pot = state.pot + added + owed
    behind = most - added if after.turn >= 0 else 0
    to_come = min(behind, pot * POTS_TO_COME[state.street])
    return added, pot, owed, to_come, min(behind, pot) if raised else 0


def _above(value: Floats, threshold: Floats | float) -> Floats:
    soft: Floats = 1 / (1 + np.exp((threshold - value) / SOFTNESS))
    return soft

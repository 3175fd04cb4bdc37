"""One round of betting in a few numbers, by which a real spot finds its like in a ring blueprint.

The blueprint's nodes and the spots at the table are described by the same functions. A spot on the
tree is at distance zero from its node, and any other spot has a nearest one.
"""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from feltwork._native import Betting
from feltwork.games.setup import Setup

WAITING, PASSIVE, CALLED, RAISED = range(4)  # a seat's last move; PASSIVE is a limp or a check
BIG_BLIND, SMALL_BLIND, BUTTON, CUTOFF, HIJACK, UNDER_THE_GUN = range(6)  # positions, from the last
NOBODY = -1
BLINDS_BB = 1.5
MOST_PLAYERS = 4  # on a blueprint's flop
MOST_RAISES = 5  # that tell spots apart


class Spot(NamedTuple):
    """A decision, but for the size of the bet that it faces."""

    owes: float
    raised: float
    raises: float
    position: float
    last_move: float
    raiser_position: float
    acts_after_raiser: float
    earlier_raiser_position: float
    entered: float  # opponents who have acted and not folded
    waiting: float  # opponents who have not acted
    entered_position: float  # the mean
    log_earlier_level: float  # what the last raise raised


class PotKind(NamedTuple):
    """How a flop came about. Pots of one kind have like ranges, and share a strategy."""

    players: int
    raises: int
    aggressor: int  # the last raiser's place in the order of play
    limped: int  # the caller of a single raise had limped first
    opener: int  # the position of whoever entered first, with the earliest seats as one
    caller: int  # in a single-raised pot: the big blind, the small blind, or any other


class StreetStart(NamedTuple):
    """How a turn or a river came about."""

    players: int
    log_depth: float  # the stack over the pot; in limit, the bet over the pot
    bet: int  # someone bet on the last street
    aggressor: int  # who did so last, by place in the order of play
    raised: int
    earlier_bet: int  # on the river, the same two for the flop
    earlier_aggressor: int


# What a difference of 1 in each field adds to the distance.
SPOT_WEIGHTS = np.array(Spot(100, 100, 3, 1.5, 1, 0.6, 2, 0.3, 1.2, 0.3, 0.05, 1.5), np.float32)
POT_KIND_WEIGHTS = np.array([*PotKind(100, 2, 3, 1, 1, 1), 2], np.float32)  # and the log depth
STREET_START_WEIGHTS = np.array(StreetStart(100, 2, 4, 4, 1, 1, 1), np.float32)


class BettingRound(NamedTuple):
    """The moves of one street so far. `positions` and `moves` are by seat."""

    state: Betting
    positions: tuple[float, ...]
    unit: float  # chips: a big blind with its share of the antes, or the pot as the street began
    moves: tuple[int, ...]
    raisers: tuple[int, int] = (NOBODY, NOBODY)  # the one before the last, and the last
    levels: tuple[int, int] = (0, 0)  # what they raised to
    raises: int = 0
    limpers: frozenset[int] = frozenset()

    def after(self, state: Betting) -> "BettingRound":
        """With the move that led to `state`, which may have ended the street."""
        move, seat = state.last, self.state.turn
        before, after = self.moves[:seat], self.moves[seat + 1 :]
        if move.kind in ("bet", "raise"):
            return self._replace(
                state=state,
                moves=(*before, RAISED, *after),
                raisers=(self.raisers[1], seat),
                levels=(self.levels[1], move.to),
                raises=self.raises + 1,
            )
        if move.kind == "fold":
            return self._replace(state=state)
        if self.raises:
            return self._replace(state=state, moves=(*before, CALLED, *after))
        limpers = self.limpers | {seat} if move.added else self.limpers
        return self._replace(state=state, moves=(*before, PASSIVE, *after), limpers=limpers)

    def entered(self) -> list[int]:
        """The seats that have acted and not folded."""
        return [seat for seat in self.state.live if self.moves[seat] != WAITING]

    def spot(self) -> Spot:
        state, positions, (earlier, raiser) = self.state, self.positions, self.raisers
        seat = state.turn
        others = [positions[other] for other in self.entered() if other != seat]
        return Spot(
            owes=state.to_call > 0,
            raised=self.raises > 0,
            raises=min(self.raises, MOST_RAISES),
            position=positions[seat],
            last_move=self.moves[seat],
            raiser_position=positions[raiser] if self.raises else 0,
            acts_after_raiser=self.raises > 0 and seat > raiser,
            earlier_raiser_position=positions[earlier] if earlier != NOBODY else 0,
            entered=len(others),
            waiting=len(state.live) - 1 - len(others),
            entered_position=sum(others) / len(others) if others else 0,
            log_earlier_level=log2(max(self.levels[0] / self.unit, 0.25 if state.street else 1)),
        )

    def pot_kind(self, seats: Sequence[int]) -> PotKind:
        """For a finished first round. `seats` are those who can bet on the flop."""
        raises, raiser = min(self.raises, 3), self.raisers[1]
        aggressor = place_among(seats, raiser)
        if len(seats) > 2:
            if len(seats) >= MOST_PLAYERS:
                return PotKind(MOST_PLAYERS, min(raises, 1), 0, 0, 0, 0)
            return PotKind(len(seats), min(raises, 2), aggressor, 0, 0, 0)
        early, late = sorted(min(int(self.positions[seat]), HIJACK) for seat in seats)[::-1]
        limped = raises == 1 and seats[1 - aggressor] in self.limpers
        if raises == 0 or limped:
            return PotKind(2, raises, aggressor, int(limped), _blind_or(early, CUTOFF), 0)
        if raises == 1:
            caller = min(late, BUTTON)
            return PotKind(2, 1, aggressor, 0, CUTOFF if caller == SMALL_BLIND else early, caller)
        if raises == 3:
            early = HIJACK if early == HIJACK else BUTTON
        return PotKind(2, raises, aggressor, 0, early, 0)

    def summary(self, seats: Sequence[int]) -> tuple[int, int, int]:
        """For a finished round after the flop: the three fields that `StreetStart` has of it."""
        return min(self.raises, 1), place_among(seats, self.raisers[1]), int(self.raises > 1)


def first_round(setup: Setup, state: Betting) -> BettingRound:
    """Before any move. The last forced bet counts as the big blind, and others as small ones."""
    seats = len(setup.stacks)
    order = [(setup.first_to_act[0] - 1 - step) % seats for step in range(seats)]
    positions, unforced = [float(BIG_BLIND)] * seats, BUTTON
    for behind, seat in enumerate(order[1:], 1):
        if setup.blinds[seat] or behind == SMALL_BLIND:
            positions[seat] = SMALL_BLIND
        else:
            positions[seat] = max(unforced, behind)
            unforced += 1
    return BettingRound(state, tuple(positions), unit_of(setup, state), (WAITING,) * seats)


def unit_of(setup: Setup, opening: Betting) -> float:
    """The big blind of a game with only the usual blinds, and a starting pot like this one's."""
    return max(opening.pot / BLINDS_BB, setup.bring_in, 1)


def later_round(state: Betting, seats: Sequence[int]) -> BettingRound:
    """At the start of a street. Positions count the players behind, as if at most three were."""
    scale = min(1, (MOST_PLAYERS - 1) / (len(seats) - 1))
    count = len(state.stacks)
    positions = tuple(scale * sum(other > seat for other in seats) for seat in range(count))
    return BettingRound(state, positions, max(state.pot, 1), (WAITING,) * count)


def place_among(seats: Sequence[int], seat: int) -> int:
    return min(sum(other < seat for other in seats), min(len(seats), MOST_PLAYERS) - 1)


def size_faced(state: Betting) -> float:
    """The bet, in pots, that would offer these pot odds to a single opponent."""
    odds = min(state.call_odds, 0.4995)
    return odds / (1 - 2 * odds)


def log_depth(state: Betting, seat: int, limit: bool) -> float:
    """At the start of a street: what the seat can bet, over the pot."""
    stacks = state.stacks
    effective = min(stacks[seat], max(stacks[other] for other in state.live if other != seat))
    return log2(max(state.min_raise if limit else effective, 1) / max(state.pot, 1))


def _blind_or(position: int, other: int) -> int:
    return position if position <= SMALL_BLIND else other

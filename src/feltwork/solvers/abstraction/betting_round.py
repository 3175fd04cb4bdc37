"""Names for what `BettingRound` tells of a round of betting. See native/ring_round.hpp."""

from typing import NamedTuple

WAITING = 0  # as a seat's last move: it has not acted
BIG_BLIND, SMALL_BLIND, BUTTON, CUTOFF, HIJACK, UNDER_THE_GUN = range(6)  # positions, from the last
MOST_PLAYERS = 4  # on a blueprint's flop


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

"""What a player did, and how often they had the chance, counted from the record alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter, sub

from feltwork.games.event import DECISIONS
from feltwork.games.hand import Hand

POSITIONS = (
    "early",
    "hijack",
    "cutoff",
    "button",
    "small blind",
    "big blind",
    "heads-up button",
    "heads-up big blind",
)
_DECISIONS = frozenset(DECISIONS)


@dataclass(slots=True)
class Counts:
    """Sums over hands. Money is not among them, since they may be added across currencies."""

    hands: int = 0
    big_blinds: float = 0.0  # won
    big_blinds_squared: float = 0.0
    vpip: int = 0
    pfr: int = 0
    three_bet_chances: int = 0
    three_bets: int = 0
    postflop_moves: int = 0  # all but checks
    postflop_bets: int = 0  # raises too
    cbet_chances: int = 0
    cbets: int = 0
    cbets_faced: int = 0
    cbet_folds: int = 0
    flops: int = 0
    showdowns: int = 0
    showdown_wins: int = 0

    def __sub__(self, other: "Counts") -> "Counts":
        return Counts(*map(sub, values(self), values(other)))


COUNTED = tuple(field.name for field in fields(Counts))
values = attrgetter(*COUNTED)


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*map(values, counts), strict=True)))


def positions(hand: Hand) -> tuple[str, ...]:
    blinds = hand.setup.blinds
    return _positions(len(blinds), blinds[0] == hand.setup.big_blind > blinds[1] == 0)


@lru_cache
def _positions(seats: int, no_small_blind: bool) -> tuple[str, ...]:
    if seats == 2:
        return ("heads-up big blind", "heads-up button")
    blinds = ("big blind",) if no_small_blind else ("small blind", "big blind")
    return blinds + (("early",) * seats + ("hijack", "cutoff", "button"))[len(blinds) - seats :]


def count_hand(hand: Hand, counts: Sequence[Counts]) -> None:
    """Add a finished hand to the counts of each seat."""
    setup = hand.setup
    live = set(range(len(counts)))
    entered, raised, all_in, winners, chances, faced, out_preflop = (set[int]() for _ in range(7))
    raises = price = flop_bets = 0
    aggressor, cbet, postflop = -1, False, False
    for event in hand.events:
        kind, seat = event.kind, event.seat
        if event.all_in:
            all_in.add(seat)
        if kind not in _DECISIONS:
            if kind == "win":
                winners.add(seat)
            continue
        own, bets = counts[seat], kind == "raise" or kind == "bet"
        if not event.street:
            if raises == 1 and seat != aggressor and seat not in chances:
                covers = setup.stacks[seat] - setup.antes[seat] > price
                if bets or (covers and live - all_in - {seat}):
                    chances.add(seat)
                    own.three_bet_chances += 1
                    own.three_bets += bets
            if bets:
                raises, aggressor, price = raises + 1, seat, event.to
                raised.add(seat)
            elif kind == "call":
                entered.add(seat)
            elif kind == "fold":
                out_preflop.add(seat)
        else:
            postflop = True
            own.postflop_moves += kind != "check"
            own.postflop_bets += bets
            if event.street == 1:
                if seat == aggressor and not flop_bets:
                    cbet = bets
                    own.cbet_chances += 1
                    own.cbets += bets
                elif cbet and flop_bets == 1 and seat not in faced:
                    faced.add(seat)
                    own.cbets_faced += 1
                    own.cbet_folds += kind == "fold"
                flop_bets += bets
        if kind == "fold":
            live.discard(seat)

    for seat in entered | raised:
        counts[seat].vpip += 1
        counts[seat].pfr += seat in raised
    if postflop or len(live) > 1:
        for seat, own in enumerate(counts):
            own.flops += seat not in out_preflop
    for seat in live if len(live) > 1 else ():
        counts[seat].showdowns += 1
        counts[seat].showdown_wins += seat in winners
    for own, net in zip(counts, hand.nets or (), strict=True):
        own.hands += 1
        if net:
            won = net / setup.big_blind
            own.big_blinds += won
            own.big_blinds_squared += won * won

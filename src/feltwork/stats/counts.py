"""What a player did, and how often they had the chance, counted from the record alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter, sub

from feltwork.games.event import DECISIONS
from feltwork.games.hand import Hand
from feltwork.games.setup import position_names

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
_LONG_NAMES = dict(zip(("HJ", "CO", "BTN", "SB", "BB"), POSITIONS[1:], strict=False))
_DECISIONS = frozenset(DECISIONS)
_BETS = frozenset(("bet", "raise"))
_DEALT = frozenset(("hole", "board", "rerun"))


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
    """The sum of `counts`, field by field."""
    return Counts(*map(sum, zip(*map(values, counts), strict=True)))


def positions(hand: Hand) -> tuple[str, ...]:
    """Each seat's position in `hand`, as one of `POSITIONS`."""
    return _positions(position_names(hand.setup))


@cache
def _positions(names: tuple[str, ...]) -> tuple[str, ...]:
    table = "heads-up " if len(names) == 2 else ""
    return tuple(table + _LONG_NAMES.get(name, "early") for name in names)


def count_hand(hand: Hand, counts: Sequence[Counts]) -> None:
    """Add a finished hand to the counts of each seat."""
    # Sets of seats are bit masks here, since an import runs this for every hand.
    stacks, antes, big_blind = hand.setup.stacks, hand.setup.antes, hand.setup.big_blind
    live = saw_flop = (1 << len(counts)) - 1
    entered = raised = all_in = winners = had_chance = faced_cbet = 0
    raises = price = flop_bets = 0
    aggressor, cbet, postflop = -1, False, False
    for event in hand.events:
        kind = event.kind
        if kind in _DEALT:
            continue
        seat = event.seat
        bit = 1 << seat
        if event.all_in:
            all_in |= bit
        if kind not in _DECISIONS:
            winners |= bit if kind == "win" else 0
            continue
        bets = kind in _BETS
        if kind == "fold":
            live &= ~bit
        if not event.street:
            saw_flop = live
            if (
                raises == 1
                and seat != aggressor
                and not had_chance & bit
                and (bets or (stacks[seat] - antes[seat] > price and live & ~all_in & ~bit))
            ):
                had_chance |= bit
                counts[seat].three_bet_chances += 1
                counts[seat].three_bets += bets
            if bets:
                raises, aggressor, price, raised = raises + 1, seat, event.to, raised | bit
            elif kind == "call":
                entered |= bit
            continue
        own, postflop = counts[seat], True
        own.postflop_moves += kind != "check"
        own.postflop_bets += bets
        if event.street == 1:
            if seat == aggressor and not flop_bets:
                cbet = bets
                own.cbet_chances += 1
                own.cbets += bets
            elif cbet and flop_bets == 1 and not faced_cbet & bit:
                faced_cbet |= bit
                own.cbets_faced += 1
                own.cbet_folds += kind == "fold"
            flop_bets += bets

    for seat in _seats(entered | raised):
        counts[seat].vpip += 1
        counts[seat].pfr += raised >> seat & 1
    showdown = live.bit_count() > 1
    for seat in _seats(saw_flop) if postflop or showdown else ():
        counts[seat].flops += 1
    for seat in _seats(live) if showdown else ():
        counts[seat].showdowns += 1
        counts[seat].showdown_wins += winners >> seat & 1
    for own, net in zip(counts, map(sub, hand.finishing_stacks or (), stacks), strict=True):
        own.hands += 1
        if net:
            won = net / big_blind
            own.big_blinds += won
            own.big_blinds_squared += won * won


@cache
def _seats(mask: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(mask.bit_length()) if mask >> seat & 1)

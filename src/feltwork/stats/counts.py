"""What a player did, and how often they had the chance, counted from the record alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter, sub

from feltwork.games.event import DECISIONS, Event, Street
from feltwork.games.hand import Hand
from feltwork.games.setup import position_names
from feltwork.stats.all_in import all_in_luck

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
_STEALING = frozenset(("cutoff", "button", "small blind", "heads-up button"))


@dataclass(slots=True)
class Counts:
    """Sums over hands of one unit. The net is not among them, since it is kept exactly."""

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
    limp_chances: int = 0
    limps: int = 0
    steal_chances: int = 0
    steals: int = 0
    three_bets_faced: int = 0  # as the first raiser
    three_bet_folds: int = 0
    all_ins: int = 0  # before the river, with the cards known
    all_in_luck: float = 0.0  # won in those above the player's equity, in the unit
    all_in_luck_big_blinds: float = 0.0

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
    """Add a finished `hand` to the `counts` of each seat."""
    moves = [event for event in hand.events if event.kind in _DECISIONS]
    live = set(range(len(counts)))
    before_flop, aggressor = _count_preflop(hand, moves, counts, live)
    if len(live) > 1:
        for seat in live:
            counts[seat].flops += 1
        _count_postflop(moves[before_flop:], aggressor, counts, live)
    if len(live) > 1:
        _count_showdown(hand, counts, live)
    big_blind = hand.setup.big_blind
    nets = map(sub, hand.finishing_stacks or (), hand.setup.stacks)
    for own, net in zip(counts, nets, strict=True):
        own.hands += 1
        if net:
            won = net / big_blind
            own.big_blinds += won
            own.big_blinds_squared += won * won


def _count_preflop(
    hand: Hand, moves: list[Event], counts: Sequence[Counts], live: set[int]
) -> tuple[int, int | None]:
    """Takes folds out of `live`. Returns the number of preflop moves, and the last raiser."""
    setup, places = hand.setup, positions(hand)
    raisers: list[int] = []
    entered: set[int] = set()
    could_three_bet: set[int] = set()
    made = price = 0
    for move in moves:
        if move.street:
            break
        made += 1
        kind, seat = move.kind, move.seat
        own, raises = counts[seat], kind in _BETS
        if not raisers:
            if setup.blinds[seat] < setup.bring_in:  # else it may check
                own.limp_chances += 1
                own.limps += kind == "call"
            if not entered and places[seat] in _STEALING:
                own.steal_chances += 1
                own.steals += raises
        elif len(raisers) == 1:
            first_chance = seat != raisers[0] and seat not in could_three_bet
            if first_chance and (raises or _can_raise(hand, seat, price, raisers[0], live)):
                could_three_bet.add(seat)
                own.three_bet_chances += 1
                own.three_bets += raises
        elif len(raisers) == 2 and seat == raisers[0]:
            own.three_bets_faced += 1
            own.three_bet_folds += kind == "fold"
        if kind == "fold":
            live.discard(seat)
        elif kind != "check":
            entered.add(seat)
            if raises:
                raisers.append(seat)
                price = move.to
    for seat in entered:
        counts[seat].vpip += 1
        counts[seat].pfr += seat in raisers
    return made, raisers[-1] if raisers else None


def _can_raise(hand: Hand, seat: int, price: int, raiser: int, live: set[int]) -> bool:
    """Whether `seat` has more than the `price`, and an opponent has too."""
    stacks, antes = hand.setup.stacks, hand.setup.antes
    if stacks[seat] - antes[seat] <= price:
        return False
    if stacks[raiser] - antes[raiser] > price:  # by far the most common
        return True
    return any(stacks[other] - antes[other] > price for other in live if other != seat)


def _count_postflop(
    moves: list[Event], aggressor: int | None, counts: Sequence[Counts], live: set[int]
) -> None:
    """Takes folds out of `live`."""
    flop_bets, cbet = 0, False
    faced_cbet: set[int] = set()
    for move in moves:
        kind, seat = move.kind, move.seat
        own, bets = counts[seat], kind in _BETS
        own.postflop_moves += kind != "check"
        own.postflop_bets += bets
        if kind == "fold":
            live.discard(seat)
        if move.street == Street.FLOP:
            if seat == aggressor and not flop_bets:
                cbet = bets
                own.cbet_chances += 1
                own.cbets += bets
            elif cbet and flop_bets == 1 and seat not in faced_cbet:
                faced_cbet.add(seat)
                own.cbets_faced += 1
                own.cbet_folds += kind == "fold"
            flop_bets += bets


def _count_showdown(hand: Hand, counts: Sequence[Counts], live: set[int]) -> None:
    winners = {event.seat for event in hand.events if event.kind == "win"}
    for seat in live:
        counts[seat].showdowns += 1
        counts[seat].showdown_wins += seat in winners
    for seat, chips in all_in_luck(hand).items():
        own = counts[seat]
        own.all_ins += 1
        own.all_in_luck += chips / 10**hand.decimals
        own.all_in_luck_big_blinds += chips / hand.setup.big_blind

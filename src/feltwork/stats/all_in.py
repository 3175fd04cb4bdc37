"""All-in adjusted winnings: what the cards dealt after an all-in gave or cost each player."""

from array import array
from functools import lru_cache
from typing import Any, cast

from feltwork import _native
from feltwork.cards.card import DECK, Cards
from feltwork.games.event import BOARD_CARDS, DECISIONS, Street
from feltwork.games.hand import Hand

_HOLES = len(DECK) * (len(DECK) - 1) // 2


def all_in_luck(hand: Hand) -> dict[int, float]:
    """By seat, the chips that a finished `hand` paid above the player's equity in each pot.

    Empty unless the betting ended before the river with all the holes still in known. Equity is
    exact, and of the pots after rake. A player who cashed out left nothing to luck.
    """
    live = hand.pots[0].seats if hand.pots else ()
    if len(live) < 2 or not all(hand.holes[seat] for seat in live):
        return {}
    street = next((e.street for e in reversed(hand.events) if e.kind in DECISIONS), Street.PREFLOP)
    if street == Street.RIVER or len(hand.board) < BOARD_CARDS[street]:
        return {}
    luck = dict.fromkeys(live, 0.0)
    cashed_out = {event.seat for event in hand.events if event.kind in ("cashout", "risk")}
    wins = [event for event in hand.events if event.kind == "win"]
    for win in wins:
        luck[win.seat] = luck.get(win.seat, 0.0) + win.amount
    after_rake = sum(win.amount for win in wins) / max(sum(pot.amount for pot in hand.pots), 1)
    if cashed_out and not cashed_out.isdisjoint(_winners(hand) - {win.seat for win in wins}):
        after_rake = 1.0  # the house kept a winner's share, so the payments do not show the rake
    for pot in hand.pots:
        holes = tuple(hand.holes[seat] for seat in pot.seats)
        dead = tuple(card for seat in live if seat not in pot.seats for card in hand.holes[seat])
        shares = _equities(holes, hand.board[: BOARD_CARDS[street]], dead)
        for seat, share in zip(pot.seats, shares, strict=True):
            luck[seat] = luck.get(seat, 0.0) - share * pot.amount * after_rake
    return {seat: chips for seat, chips in luck.items() if seat not in cashed_out}


def _winners(hand: Hand) -> set[int]:
    return {seat for pot in hand.pots for seat in pot.winners}


@lru_cache(maxsize=1024)  # a duplicate match deals the same cards once for each seat
def _equities(holes: tuple[Cards, ...], board: Cards, dead: Cards) -> tuple[float, ...]:
    """As `cards.equity` for known holes, but without NumPy, which an import need not load."""
    if len(holes) == 1:
        return (1.0,)
    weights = array("d", bytes(8 * _HOLES * len(holes)))
    for row, hole in enumerate(holes):
        low, high = sorted(hole)
        weights[row * _HOLES + high * (high - 1) // 2 + low] = 1.0
    ranges = memoryview(weights).cast("B").cast("d", (len(holes), _HOLES))
    try:
        spot = _native.EquitySpot(cast(Any, ranges), board, dead)
    except ValueError:  # a record that deals one card twice
        return (1 / len(holes),) * len(holes)
    sums = _native.EquityEnumerator(spot).tally(0, 1)
    # The total weight is second, and then each player has four sums, of which equity is the third.
    shares = sums[4 : 2 + 4 * len(holes) : 4]
    return tuple(share / sums[1] if sums[1] else 1 / len(holes) for share in shares)

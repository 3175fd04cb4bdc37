"""Who won each pot of a hand, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from feltwork.cards.card import Cards
from feltwork.cards.ranking import evaluate
from feltwork.cards.tiebreak import why_better
from feltwork.cards.words import best_five, describe
from feltwork.games.event import BOARD_CARDS
from feltwork.games.hand import Hand, Pot
from feltwork.history.amounts import from_chips, in_words

_BOARDS = ("First", "Second", "Third")
_PAYMENTS = {
    "drop": "added {} to the pot",
    "win": "collects {}",
    "cashout": "cashes out for {}",
    "risk": "pays {} of it for cashing out",
}


@dataclass(frozen=True, kw_only=True)
class Award:
    """One pot. The cards stand apart from the words, so that a screen can draw them its own way."""

    headline: str  # `Ann wins the main pot (400)`
    five: Cards  # the winning five; empty if no cards decided
    reason: str  # `both have kings and fours; the ace kicker beats the queen`

    def __str__(self) -> str:
        cards = f" with {' '.join(map(str, self.five))}" if self.five else ""
        return f"{self.headline}{cards}: {self.reason}."


def awards(hand: Hand) -> list[Award]:
    """The main pot, then each side pot, on each board in turn.

    Any of `hand.holes` may be told: pass what may be seen.
    """
    found = []
    for run, board in enumerate(hand.boards):
        for number, pot in enumerate(hand.pots):
            if len(hand.boards) > 1:
                pot = replace(pot, winners=_best_on(board, hand, pot))
            five, reason = _why(hand, board, pot, main=number == 0)
            found.append(
                Award(headline=_headline(hand, run, number, pot), five=five, reason=reason)
            )
    return found


def payments(hand: Hand) -> list[str]:
    """What each player takes and what the house keeps, if it had any part in a finished `hand`."""
    if not _house_takes_part(hand):
        return []
    lines = [
        f"{event.player or 'The house'} {_PAYMENTS[event.kind].format(_money(hand, event.amount))}."
        for event in hand.events
        if event.kind in _PAYMENTS
    ]
    share = house_share(hand)
    return [*lines, share] if share else lines


def house_share(hand: Hand) -> str:
    """The rake of a finished `hand` in words, or nothing if there is none."""
    kept = hand.rake + sum(event.amount for event in hand.events if event.kind == "drop")
    if any(event.kind in ("cashout", "risk") for event in hand.events):
        verb = "keeps" if kept >= 0 else "loses"
        return f"After rake and cash-outs, the house {verb} {_money(hand, abs(kept))}."
    return f"Rake: {_money(hand, kept)}" if kept else ""


def _house_takes_part(hand: Hand) -> bool:
    return bool(hand.rake) or any(e.kind in ("cashout", "risk", "drop") for e in hand.events)


def _money(hand: Hand, chips: int) -> str:
    return in_words(from_chips(chips, hand.decimals))


def _best_on(board: Cards, hand: Hand, pot: Pot) -> tuple[int, ...]:
    """Those of a pot's winners who win on this one of its boards."""
    if not all(hand.holes[seat] for seat in pot.winners):
        return pot.winners
    ranks = {seat: evaluate(hand.holes[seat] + board) for seat in pot.winners}
    return tuple(seat for seat, rank in ranks.items() if rank == max(ranks.values()))


def listed(names: Sequence[str]) -> str:
    """`Ann, Bob and Cy`."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _names(hand: Hand, seats: Sequence[int]) -> str:
    return listed([hand.players[seat] for seat in seats])


def _headline(hand: Hand, run: int, number: int, pot: Pot) -> str:
    won = sum(event.amount for event in hand.events if event.kind == "win")
    raked = won < sum(each.amount for each in hand.pots)
    who = f"{_names(hand, pot.winners)} {'split' if len(pot.winners) > 1 else 'wins'}"
    if len(hand.pots) == len(hand.boards) == 1 and won:
        return f"{who} {_money(hand, won)}{' after rake' if raked else ''}"
    name = f"side pot {number}" if number else "the main pot"
    size = f"{_money(hand, pot.amount)}{' before rake' if raked else ''}"
    prize = f"{name if len(hand.pots) > 1 else 'the pot'} ({size})"
    if len(hand.boards) == 1:
        return f"{who} {prize}"
    board = f"{_BOARDS[run]} board" if run < len(_BOARDS) else f"Board {run + 1}"
    share = "half" if len(hand.boards) == 2 else f"1/{len(hand.boards)}"
    return f"{board}: {who} {share} of {prize}"


def _why(hand: Hand, board: Cards, pot: Pot, main: bool) -> tuple[Cards, str]:
    if len(pot.seats) == 1:
        if len(hand.players) == 2:
            return (), f"{hand.players[1 - pot.seats[0]]} folded"
        return (), f"everyone else {'folded' if main else 'in this pot folded'}"
    known = {seat: hand.holes[seat] + board for seat in pot.seats}
    known = {seat: cards for seat, cards in known.items() if len(cards) == 2 + BOARD_CARDS[-1]}
    if not pot.winners or pot.winners[0] not in known:
        return (), "the cards are not known"

    best, rank = known[pot.winners[0]], evaluate(known[pot.winners[0]])
    if len(pot.winners) > 1:
        if rank == evaluate(board):
            return best_five(board), "the board plays: split pot"
        each = "both" if len(pot.winners) == 2 else "all"
        return best_five(best), f"{each} have {describe(best)}: split pot"
    beaten = [cards for cards in known.values() if evaluate(cards) < rank]
    if beaten:
        return best_five(best), why_better(best, max(beaten, key=evaluate))
    others = [seat for seat in pot.seats if seat not in pot.winners]
    cashed_out = {event.seat for event in hand.events if event.kind == "cashout"}
    gave_up = "cashed out" if cashed_out.issuperset(others) else "mucked"
    return best_five(best), f"{describe(best)}; {_names(hand, others)} {gave_up}"

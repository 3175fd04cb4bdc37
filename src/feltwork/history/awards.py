"""Who won each pot of a hand, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwork.cards.card import Cards
from feltwork.cards.ranking import evaluate
from feltwork.cards.tiebreak import why_better
from feltwork.cards.words import best_five, describe
from feltwork.games.event import BOARD_CARDS
from feltwork.games.hand import Hand, Pot
from feltwork.history.amounts import from_chips, in_words


@dataclass(frozen=True, kw_only=True)
class Award:
    """One pot. The cards stand apart from the words, so that a screen can draw them its own way."""

    headline: str  # `Ann wins the main pot of 400`
    five: Cards  # the winning five; empty if no cards decided
    reason: str  # `both have kings and fours; the ace kicker beats the queen`

    def __str__(self) -> str:
        cards = f" with {' '.join(map(str, self.five))}" if self.five else ""
        return f"{self.headline}{cards}: {self.reason}."


def awards(hand: Hand) -> list[Award]:
    """The main pot, then each side pot. Any of `hand.holes` may be told: pass what may be seen."""
    return [
        Award(headline=_headline(hand, number), five=five, reason=reason)
        for number, pot in enumerate(hand.pots)
        for five, reason in [_why(hand, pot)]
    ]


def listed(names: Sequence[str]) -> str:
    """`Ann, Bob and Cy`."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _names(hand: Hand, seats: Sequence[int]) -> str:
    return listed([hand.players[seat] for seat in seats])


def _headline(hand: Hand, number: int) -> str:
    pot = hand.pots[number]
    prize = in_words(from_chips(pot.amount, hand.decimals))
    if len(hand.pots) > 1:
        prize = f"side pot {number} of {prize}" if number else f"the main pot of {prize}"
    return f"{_names(hand, pot.winners)} {'split' if len(pot.winners) > 1 else 'wins'} {prize}"


def _why(hand: Hand, pot: Pot) -> tuple[Cards, str]:
    if len(pot.seats) == 1:
        if len(hand.players) == 2:
            return (), f"{hand.players[1 - pot.seats[0]]} folded"
        return (), f"everyone else {'folded' if pot is hand.pots[0] else 'in this pot folded'}"
    if len(hand.boards) > 1:
        return (), "the board was run more than once"
    known = {seat: hand.holes[seat] + hand.board for seat in pot.seats}
    known = {seat: cards for seat, cards in known.items() if len(cards) == 2 + BOARD_CARDS[-1]}
    if not pot.winners or pot.winners[0] not in known:
        return (), "the cards are not known"

    best, rank = known[pot.winners[0]], evaluate(known[pot.winners[0]])
    if len(pot.winners) > 1:
        if rank == evaluate(hand.board):
            return best_five(hand.board), "the board plays: split pot"
        each = "both" if len(pot.winners) == 2 else "all"
        return best_five(best), f"{each} have {describe(best)}: split pot"
    beaten = [cards for cards in known.values() if evaluate(cards) < rank]
    if beaten:
        return best_five(best), why_better(best, max(beaten, key=evaluate))
    others = [seat for seat in pot.seats if seat not in pot.winners]
    return best_five(best), f"{describe(best)}; {_names(hand, others)} mucked"

"""One thing that a record of a hand says happened, in no format's words."""

from typing import Literal, TypeAlias

from feltwork.cards.card import Card
from feltwork.games.event import DEALER
from feltwork.history.amounts import Amount

SeenCards: TypeAlias = tuple[Card | None, ...]  # None is a card that the record does not know
StepKind: TypeAlias = Literal["hole", "board", "fold", "call", "raise", "show", "muck", "nothing"]


class Step:
    """A `show` without cards shows those dealt. Hands share their steps: do not change one."""

    __slots__ = ("amount", "card_bits", "cards", "kind", "reason", "repeated_bits", "seat")

    def __init__(
        self,
        kind: StepKind,
        seat: int = DEALER,
        cards: SeenCards = (),
        amount: Amount = 0,
        reason: tuple[str, str] | None = None,
    ) -> None:
        self.kind, self.seat, self.cards = kind, seat, cards
        self.amount = amount  # a raise's total for the street, as the record gives it
        self.reason = reason  # a bot's label and detail
        bits = repeated = 0
        for card in cards:
            if card is not None:
                repeated |= bits & 1 << card
                bits |= 1 << card
        self.card_bits, self.repeated_bits = bits, repeated

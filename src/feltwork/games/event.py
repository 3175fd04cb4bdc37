"""The things that happen in a hand."""

from enum import IntEnum
from typing import Literal, NamedTuple, TypeAlias

from feltwork.cards.card import Cards


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3


STREETS = tuple(Street)
BOARD_CARDS = (0, 3, 4, 5)  # on the table, by street
DEALER = -1  # the seat of a board event

Decision: TypeAlias = Literal["fold", "check", "call", "bet", "raise"]
# Only poker sites have these: a blind that does not count as a bet, the cards of a board that
# is run again, and what the house pays a player who gives up their claim to the pot.
SiteKind: TypeAlias = Literal["dead", "rerun", "cashout"]
Kind: TypeAlias = (
    Decision | SiteKind | Literal["ante", "blind", "hole", "board", "return", "show", "muck", "win"]
)
DECISIONS: tuple[Decision, ...] = ("fold", "check", "call", "bet", "raise")
RAISES: tuple[Decision, ...] = ("bet", "raise")


class Event(NamedTuple):
    """One step of a hand. Read its fields by name: more may be added, and more kinds."""

    kind: Kind
    street: Street
    seat: int
    player: str
    amount: int = 0  # chips put in, or for `return`, `win` and `cashout` taken out
    to: int = 0  # the seat's total on this street
    all_in: bool = False
    cards: Cards = ()
    label: str = ""
    detail: str = ""

    def seen_by(self, seat: int) -> "Event":
        """This event without what `seat` may not know: another's hole cards or reasons."""
        if seat == self.seat:
            return self
        if self.kind == "hole":
            return Event("hole", self.street, self.seat, self.player)
        return self._replace(label="", detail="") if self.label or self.detail else self

"""What a bot answers."""

from dataclasses import dataclass, field
from typing import Literal

from feltwork._native import Actions, LastMove
from feltwork.games.event import RAISES, Event

LABEL_LIMIT_CHARS = 80
DETAIL_LIMIT_CHARS = 1_000


@dataclass(frozen=True, slots=True)
class Action:
    """Fold, call (a check if nothing is owed), or raise to a total for the street.

    `amount` is that total, in chips. `label` and `detail` are the reason, which other seats never
    see. Two actions are equal when they do the same, whatever their reasons. A view's `fold`,
    `call`, `raise_to` and `raise_pot` are the usual way to make one.
    """

    kind: Literal["fold", "call", "raise"]
    amount: int = 0
    label: str = field(default="", compare=False)
    detail: str = field(default="", compare=False)

    def because(self, label: str, detail: str = "") -> "Action":
        """This action with a reason: a short, stable label, and numbers in the detail."""
        return ACTIONS.make(
            self.kind, self.amount, str(label)[:LABEL_LIMIT_CHARS], str(detail)[:DETAIL_LIMIT_CHARS]
        )

    def __str__(self) -> str:
        return f"raise to {self.amount}" if self.kind == "raise" else str(self.kind)


ACTIONS = Actions(Action)  # `make` is for hot paths, since a frozen dataclass is slow to construct
FOLD = Action("fold")
CALL = Action("call")


def action_of(decision: Event | LastMove) -> Action:
    """The action behind an event, or behind a betting state's `last`. It has no reason."""
    if decision.kind in RAISES:
        return Action("raise", decision.to)
    return FOLD if decision.kind == "fold" else CALL

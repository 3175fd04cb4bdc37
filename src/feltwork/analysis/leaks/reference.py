"""Who proposes the better choice. A reference sees only the view, so it has no hindsight."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from feltwork.bots.nash import Nash
from feltwork.games.action import Action
from feltwork.games.view import View

Policy: TypeAlias = Mapping[Action, float]
Change: TypeAlias = Literal["bolder", "safer", "larger", "smaller"]

SELDOM = 0.35  # a kind of move that the reference makes more often than this is left alone
USED_SIZE = 0.02  # the chance from which a size counts as one of the reference's
OFF_SIZE_TIMES = 2.5  # a raise is off if it is this far from every such size
_BOLDNESS = {"fold": 0, "call": 1, "raise": 2}


class Reference(Nash):
    """`nash`'s blueprint. Solving each river would take most of the run."""

    NAME = "nash"

    def __init__(self) -> None:
        super().__init__(resolve=False)


def proposal(view: View, policy: Policy, played: Action) -> tuple[Action, Change] | None:
    """The reference's favourite, if it would seldom play as the player did."""
    chances = dict.fromkeys(_BOLDNESS, 0.0)
    for action, chance in policy.items():
        chances[action.kind] += chance
    kind = max(chances, key=chances.__getitem__)
    if chances[played.kind] <= SELDOM and chances[played.kind] < chances[kind]:
        bolder = _BOLDNESS[kind] > _BOLDNESS[played.kind]
        return _favourite(policy, kind), "bolder" if bolder else "safer"
    if played.kind != "raise":
        return None
    price = max(view.bets)
    sizes = [a.amount - price for a, p in policy.items() if a.kind == "raise" and p >= USED_SIZE]
    size = played.amount - price
    if sizes and not min(sizes) / OFF_SIZE_TIMES < size < max(sizes) * OFF_SIZE_TIMES:
        return _favourite(policy, "raise"), "larger" if size < min(sizes) else "smaller"
    return None


def _favourite(policy: Policy, kind: str) -> Action:
    return max((action for action in policy if action.kind == kind), key=policy.__getitem__)

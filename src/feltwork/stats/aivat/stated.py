"""What a sitting learned from the bots that state their policy.

AIVAT can use a bot's declared probabilities. The corrections are kept apart for each bot, so those
of one that fails validation can be dropped afterwards.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.weights import Floats
from feltwork.stats.aivat.luck import Luck

NOBODY = -1  # as the player whose hole is hidden
UNPAIRED = "The other version has no like policy in use."


@dataclass(frozen=True, kw_only=True)
class PolicyUse:
    """What became of the policy that a bot states.

    Attributes:
        player: the bot's name.
        method: `range_policy`, or `policy` if it has only that.
        used: whether the result's corrections rest on it.
        reason: if not, why.
        hand: the hand in which that showed, if it was in one.
    """

    player: str
    method: str
    used: bool = True
    reason: str = ""
    hand: int | None = None


@dataclass(frozen=True)
class PolicyRecord:
    """A bot's policy, with the `drift` sums that test it. Compared versions are both player 0."""

    player: int
    use: PolicyUse
    drift: Floats

    def dropped(self, reason: str, hand: int | None = None) -> "PolicyRecord":
        """With its policy out of use. The first reason stands."""
        use = replace(self.use, used=False, reason=reason, hand=hand)
        return replace(self, use=use) if self.use.used else self


@dataclass(frozen=True)
class RangePart:
    """The card columns as seen with the hole of player `hidden` unseen."""

    hidden: int
    luck: Luck


@dataclass(frozen=True)
class ActionPart:
    """The action columns of player `chooser`, with the hole of player `hidden` unseen."""

    hidden: int
    chooser: int
    columns: NDArray[np.float32]  # row, player, column; heads-up, only the first player


@dataclass(frozen=True)
class Stated:
    """A sitting's control variates from stated policies, by the players that they rest on."""

    records: list[PolicyRecord] = field(metadata={"stored_as": "witnesses"})
    ranges: list[RangePart]
    actions: list[ActionPart] = field(metadata={"stored_as": "dice"})
    stakes: int  # the most chips that a player has in a hand

    def minus(self, other: "Stated") -> "Stated":
        """The first player's luck here, less that in `other`.

        A part that only one side has would spoil their pairing, and is dropped.
        """
        ranges = [
            replace(mine, luck=mine.luck.minus(theirs.luck))
            for mine in self.ranges
            for theirs in other.ranges
            if mine.hidden == theirs.hidden
        ]
        actions = [
            replace(mine, columns=mine.columns[:, :1] - theirs.columns[:, :1])
            for mine in self.actions
            for theirs in other.actions
            if (mine.hidden, mine.chooser) == (theirs.hidden, theirs.chooser)
        ]
        paired = {part.hidden for part in ranges}
        paired |= {part.chooser for part in actions if part.hidden == NOBODY}
        # An opponent sits on both sides, with the same random numbers: one record is enough.
        records = {each.use.player: each for each in other.records}
        for each in self.records:
            known = records.get(each.use.player)
            if known is None or known.use.used:
                records[each.use.player] = each
        kept = [r if r.player in paired else r.dropped(UNPAIRED) for r in records.values()]
        return Stated(kept, ranges, actions, self.stakes)


def difference(new: Stated | None, old: Stated | None) -> Stated | None:
    """`new` less `old`, for two versions of a bot. None stands for no stated policy."""
    empty = Stated([], [], [], 0)
    return (new or empty).minus(old or empty) if new or old else None

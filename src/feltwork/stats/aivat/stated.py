"""What a sitting learned from the bots that state their policy.

Its luck comes in parts, by whose word each rests on. So any bot can be left out afterwards.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from feltwork.stats.aivat.luck import Floats, Luck

NOBODY = -1  # as the player whose hole is hidden
UNPAIRED = "The other version has no like policy in use."


@dataclass(frozen=True, kw_only=True)
class PolicyUse:
    """What became of the policy that a bot states."""

    player: str
    method: str  # `range_policy`, or `policy` if it has only that
    used: bool = True
    reason: str = ""  # why not
    hand: int | None = None  # where that showed, if it was in one


@dataclass(frozen=True)
class PolicyRecord:
    """A bot that states its policy. In a comparison, both versions are player 0."""

    player: int
    use: PolicyUse
    drift: Floats

    def dropped(self, reason: str, hand: int | None = None) -> "PolicyRecord":
        """With its policy out of use. The first reason stands."""
        use = replace(self.use, used=False, reason=reason, hand=hand)
        return replace(self, use=use) if self.use.used else self


@dataclass(frozen=True)
class RangePart:
    hidden: int
    luck: Luck


@dataclass(frozen=True)
class ActionPart:
    hidden: int
    chooser: int
    columns: NDArray[np.float32]  # row, player, column; heads-up, only the first player


@dataclass(frozen=True)
class Stated:
    witnesses: list[PolicyRecord]
    ranges: list[RangePart]
    dice: list[ActionPart]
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
        dice = [
            replace(mine, columns=mine.columns[:, :1] - theirs.columns[:, :1])
            for mine in self.dice
            for theirs in other.dice
            if (mine.hidden, mine.chooser) == (theirs.hidden, theirs.chooser)
        ]
        paired = {part.hidden for part in ranges}
        paired |= {part.chooser for part in dice if part.hidden == NOBODY}
        # An opponent sits on both sides, with the same dice: one account of them is enough.
        witnesses = {each.use.player: each for each in other.witnesses}
        for each in self.witnesses:
            if witnesses.get(each.use.player, each).use.used or each.use.player not in witnesses:
                witnesses[each.use.player] = each
        heard = [
            each if each.player in paired else each.dropped(UNPAIRED) for each in witnesses.values()
        ]
        return Stated(heard, ranges, dice, self.stakes)


def difference(new: Stated | None, old: Stated | None) -> Stated | None:
    """For two versions of a bot, of which either may have sat at a table with no policy."""
    silence = Stated([], [], [], 0)
    return (new or silence).minus(old or silence) if new or old else None

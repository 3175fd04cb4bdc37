"""Gathers, over one sitting, the luck that stated policies let one measure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import Cards
from feltwork.games.table import Table
from feltwork.stats.aivat.action_luck import DICE_COLUMNS
from feltwork.stats.aivat.choice import Choice
from feltwork.stats.aivat.luck import COLUMNS, Floats, Luck, deals_per_row
from feltwork.stats.aivat.range_luck import open_luck, range_luck
from feltwork.stats.aivat.stated import NOBODY, ActionPart, PolicyRecord, RangePart, Stated

MOST_RANGES = 2  # Each costs a pass over the hand. Further bots have only their dice measured.


class PolicyMeter:
    """`methods` are what each player states. `dead` cards are left out of the deck."""

    def __init__(
        self, methods: Sequence[list[str]], deals: int, seed: int, stakes: int, dead: Cards = ()
    ) -> None:
        self._seats, self._seed, self._stakes, self._dead = len(methods), seed, stakes, dead
        self._hidden = [p for p, own in enumerate(methods) if "range_policy" in own][:MOST_RANGES]
        self._others = {p for p, own in enumerate(methods) if own and p not in self._hidden}
        self._step, self._deals = deals_per_row(deals), 0
        self._shape = (-(-deals // self._step), 1 if self._seats == 2 else self._seats)
        self._certain: dict[int, Floats] = defaultdict(
            lambda: np.zeros((self._shape[0], self._seats))
        )
        self._cards = self._columns(COLUMNS)  # by hidden player
        self._dice = self._columns(DICE_COLUMNS)  # by hidden player and chooser

    def add(
        self,
        tables: Sequence[Table],
        seated: list[list[int]],
        choices: Sequence[Mapping[int, Choice]],
        asked: Sequence[int],
    ) -> None:
        """The hands of one deal, who sat where in each, and what the `asked` players stated."""
        row = self._deals // self._step
        for rotation, (table, players) in enumerate(zip(tables, seated, strict=True)):
            seed = self._seed + 2 * (self._deals * len(tables) + rotation)
            seats = np.argsort(players)
            measured = seats[: self._shape[1]]
            for hidden in self._watched(asked):
                if hidden == NOBODY:
                    dice = open_luck(table, choices[rotation], seed)
                else:
                    luck = range_luck(table, choices[rotation], seats[hidden], seed, self._dead)
                    self._certain[hidden][row] += luck.certain[seats]
                    self._cards[hidden][row] += luck.cards[measured]
                    dice = luck.dice
                for seat, columns in dice.items():
                    self._dice[hidden, players[seat]][row] += columns[measured]
        self._deals += 1

    def stated(self, witnesses: list[PolicyRecord]) -> Stated:
        rows = -(-self._deals // self._step)
        asked = [witness.player for witness in witnesses if witness.use.used]
        watched = self._watched(asked)
        ranges = [
            RangePart(hidden, Luck(self._certain[hidden][:rows], self._cards[hidden][:rows], 0))
            for hidden in watched
            if hidden != NOBODY
        ]
        dice = [ActionPart(h, p, self._dice[h, p][:rows]) for h in watched for p in asked]
        return Stated(witnesses, ranges, dice, self._stakes)

    def _watched(self, asked: Sequence[int]) -> list[int]:
        """Whose hole to hide, in turn. NOBODY's is for when no range is believed."""
        spare = [NOBODY] if self._others.intersection(asked) else []
        return [player for player in self._hidden if player in asked] + spare

    def _columns(self, count: int) -> dict[object, NDArray[np.float32]]:
        return defaultdict(lambda: np.zeros((*self._shape, count), np.float32))

"""Measures, over one sitting, the control variates that need the bots' stated policies."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import Cards
from feltwork.cards.weights import Floats
from feltwork.games.table import Table
from feltwork.stats.aivat.action_luck import ACTION_COLUMNS
from feltwork.stats.aivat.choice import StatedMove
from feltwork.stats.aivat.luck import COLUMNS, Luck, deals_per_row
from feltwork.stats.aivat.range_luck import open_action_luck, range_luck
from feltwork.stats.aivat.stated import NOBODY, ActionPart, PolicyRecord, RangePart, Stated

MOST_RANGES = 2  # Each costs a pass over the hand. Further bots get only action columns.


class PolicyMeter:
    """The counterpart of `LuckMeter` for stated policies.

    Args:
        methods: for each player, which of `policy` and `range_policy` it has.
        deals: in the sitting.
        seed: for sampling holes and boards.
        stakes: the most chips that a player has in a hand.
        dead: cards that are left out of the deck.
    """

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
        self._action_luck = self._columns(ACTION_COLUMNS)  # by hidden player and chooser

    def add(
        self,
        tables: Sequence[Table],
        seated: list[list[int]],
        choices: Sequence[Mapping[int, StatedMove]],
        asked: Sequence[int],
    ) -> None:
        """The hands of one deal, who sat where in each, and what the `asked` players stated."""
        row = self._deals // self._step
        for rotation, (table, players) in enumerate(zip(tables, seated, strict=True)):
            seed = self._seed + 2 * (self._deals * len(tables) + rotation)
            seats = np.argsort(players)
            measured = seats[: self._shape[1]]
            for hidden in self._hidden_in_turn(asked):
                if hidden == NOBODY:
                    actions = open_action_luck(table, choices[rotation], seed)
                else:
                    luck = range_luck(table, choices[rotation], seats[hidden], seed, self._dead)
                    self._certain[hidden][row] += luck.certain[seats]
                    self._cards[hidden][row] += luck.cards[measured]
                    actions = luck.actions
                for seat, columns in actions.items():
                    self._action_luck[hidden, players[seat]][row] += columns[measured]
        self._deals += 1

    def stated(self, records: list[PolicyRecord]) -> Stated:
        """The sitting's control variates, for the players whose `records` are still in use."""
        rows = -(-self._deals // self._step)
        asked = [record.player for record in records if record.use.used]
        in_turn = self._hidden_in_turn(asked)
        ranges = [
            RangePart(hidden, Luck(self._certain[hidden][:rows], self._cards[hidden][:rows], 0))
            for hidden in in_turn
            if hidden != NOBODY
        ]
        actions = [ActionPart(h, p, self._action_luck[h, p][:rows]) for h in in_turn for p in asked]
        return Stated(records, ranges, actions, self._stakes)

    def _hidden_in_turn(self, asked: Sequence[int]) -> list[int]:
        """Whose hole to hide, in turn. NOBODY's is for when no range policy is in use."""
        spare = [NOBODY] if self._others.intersection(asked) else []
        return [player for player in self._hidden if player in asked] + spare

    def _columns(self, count: int) -> dict[object, NDArray[np.float32]]:
        return defaultdict(lambda: np.zeros((*self._shape, count), np.float32))

"""How a run's deals are cut into sittings."""

from dataclasses import dataclass

from feltwork.checks import whole
from feltwork.stats.scoreboard import Until

DEFAULT_HANDS = 20_000
DEFAULT_CAP_HANDS = 2_000_000  # with `until`
MAX_HANDS = 10**12
MAX_SITTING_DEALS = 100_000
LONGEST_DEFAULT_DEALS = 1_000
FEWEST_DEFAULT_SITTINGS = 30


def default_sitting(deals: int) -> int:
    return max(1, min(LONGEST_DEFAULT_DEALS, deals // FEWEST_DEFAULT_SITTINGS))


@dataclass(frozen=True)
class Schedule:
    deals: int
    width: int  # the hands that each deal is played for
    sitting: int  # in deals; the last one may be shorter
    first: int  # the sittings before this one are skipped

    @classmethod
    def of(
        cls, hands: int | None, width: int, sitting: int | None, until: Until, from_hand: int
    ) -> "Schedule":
        if hands is None:
            hands = DEFAULT_HANDS if until is None else DEFAULT_CAP_HANDS
        deals = -(-whole("hands", hands, 1, MAX_HANDS) // width)
        if sitting is None:
            sitting = default_sitting(deals)
        sitting = min(whole("sitting", sitting, 1, MAX_SITTING_DEALS), deals)
        first = (whole("from_hand", from_hand, 1, deals * width) - 1) // (width * sitting)
        return cls(deals, width, sitting, first)

    @property
    def sittings(self) -> range:
        return range(self.first, -(-self.deals // self.sitting))

    @property
    def hands(self) -> int:
        return (self.deals - self.first * self.sitting) * self.width

    @property
    def settings(self) -> dict[str, int]:
        """As a saved run holds them, with the defaults filled in."""
        return {"hands": self.deals * self.width, "sitting": self.sitting}

    def length(self, sitting: int) -> int:
        return min(self.sitting, self.deals - sitting * self.sitting)

    def first_hand(self, sitting: int) -> int:
        return sitting * self.sitting * self.width + 1

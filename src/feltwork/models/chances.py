"""The chances of winning against weighted ranges."""

from dataclasses import dataclass

from feltwork._native import Dealer


@dataclass(frozen=True, kw_only=True)
class Chances:
    """Against all opponents at once. A split pot counts as its share."""

    now: float  # of holding the best hand as the cards lie
    equity: float  # of holding it with the board dealt out
    overtake: float  # of ending in front, when behind now
    overtaken: float  # of ending behind, when in front now

    def __str__(self) -> str:
        return (
            f"ahead now {self.now:.0%}, equity {self.equity:.0%}, "
            f"overtakes {self.overtake:.0%}, overtaken {self.overtaken:.0%}"
        )


def chances(dealer: Dealer, trials: int) -> Chances:
    """A hole's chances against the ranges that `dealer` holds, from `trials` sampled deals."""
    now, equity, both = dealer.showdowns(trials)
    return Chances(
        now=now,
        equity=equity,
        overtake=(equity - both) / (1 - now) if now < 1 else 0.0,
        overtaken=(now - both) / now if now else 0.0,
    )

"""What `bit-scout` wins in duels of the standard length, beside the exact best response."""

import random
from collections.abc import Iterator

from benchmarks.measure import EXAMPLES, Row
from feltwork import BitBot, BitView, duel, probe_bitpoker
from feltwork.entrants.specs import BotSpec
from feltwork.stats.interval import Estimate, Rates

DUELS, ROUNDS = 50, 1_000
FIXED_PLAYERS = 5
HIGH_CARD = EXAMPLES / "high_card.py"


def fixed_player(seed: int) -> type[BitBot]:
    """A bot whose bet and limit for each card are drawn at random, and rise with the card."""
    rng = random.Random(seed)
    bets, limits = (sorted(rng.randint(10, 200) for _ in range(5)) for _ in range(2))

    class Fixed(BitBot):
        def bet(self, view: BitView) -> int:
            return max(bets[view.card], view.min_stake)

        def agree(self, view: BitView) -> bool:
            return view.stake <= limits[view.card]

    return Fixed


def winnings(rival: BotSpec) -> tuple[Estimate, str]:
    rates = Rates(1)
    for seed in range(DUELS):
        rates.add([duel("bit-scout", rival, rounds=ROUNDS, seed=seed).scores[0]], ROUNDS)
    won = rates.of(0)
    return won, f"{won.mean:.1f} points a round ({won.low:.1f} to {won.high:.1f})"


def run() -> Iterator[Row]:
    fixed = {f"fixed player {seed}": fixed_player(seed) for seed in range(FIXED_PLAYERS)}
    for name, rival in {"high_card": HIGH_CARD, **fixed}.items():
        best, (won, measured) = (
            probe_bitpoker(rival, rounds=100, seed=1).points_per_round,
            winnings(rival),
        )
        yield Row(
            f"bit-scout against {name}", measured, f"a third of {best:.1f}", won.low > best / 3
        )
    won, measured = winnings("bit-nash")
    yield Row("bit-scout against bit-nash", measured, "above -1", won.low > -1)

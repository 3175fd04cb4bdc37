"""How often each opponent raises, pushes and folds before the flop.

A game is too short to count each kind of spot apart. So each spot has a usual frequency, and an
opponent is a belief over how far it leans from the usual, updated by Bayes' rule.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from operator import add, mul

from feltwork.bots.pirate.preflop import STEAL_OPPONENTS
from feltwork.games.event import DECISIONS
from feltwork.games.hand import Hand

# A lean multiplies the odds of the usual frequency, up to a most: the tightest players do not
# widen whatever the price. The last lean is "every hand".
LEANS = ((0.1, 0.1), (0.35, 0.15), (0.35, 1), (1, 1), (3, 1), (10, 1), (10_000, 1))
FIRST_BELIEF = (0.08, 0.12, 0.12, 0.40, 0.18, 0.07, 0.03)
FORGETTING_SHARE = 0.02  # of the belief, at each decision: players change gear as blinds rise
_FORGOTTEN = [FORGETTING_SHARE * belief for belief in FIRST_BELIEF]
CACHED_SPOTS = 4_096

SHORT_STACK_BB = 10
DEEP_STACK_BB = 100  # pushes get no rarer beyond this, or one would prove that a player is wild
USUAL_OPEN_SHARE = 0.55  # with one player behind; it falls as more are
USUAL_RERAISE_SHARE = 0.08
USUAL_STAY_BB = 3.5  # half of all holes pay about this much to stay in heads-up
MOST_USUAL_SHARE = 0.9
ORDINARY_SHARE = 0.3  # of holes stay in against an ordinary raise, and as many steal


def usual_raise(behind: int, depth_bb: float, raised: bool) -> float:
    """The share of holes that raise, with so many players yet to act."""
    share = USUAL_RERAISE_SHARE if raised else USUAL_OPEN_SHARE / (behind or 4) ** 0.75
    return min(share * max(SHORT_STACK_BB / max(depth_bb, 1), 1) ** 0.5, MOST_USUAL_SHARE)


def usual_push(behind: int, depth_bb: float, raised: bool) -> float:
    """Those that go all-in: nearly every raise of a short stack, and few of a deep one."""
    all_in: float = min(SHORT_STACK_BB / min(depth_bb, DEEP_STACK_BB), 1) ** 1.5
    return usual_raise(behind, depth_bb, raised) * all_in


def usual_stay(cost_bb: float, players: int) -> float:
    """Those that do not fold to a raise, at a table of so many."""
    share = USUAL_STAY_BB / (cost_bb + USUAL_STAY_BB - 1) / (players - 1) ** 0.4
    return float(min(share, MOST_USUAL_SHARE))


@lru_cache(maxsize=CACHED_SPOTS)
def _chances(usual: float, does: bool = True) -> list[float]:
    """For each lean, the chance of doing it, or of not doing it."""
    chances = [min(lean * usual / (lean * usual + 1 - usual), most) for lean, most in LEANS]
    return chances if does else [1 - chance for chance in chances]


class Habit:
    """One opponent's lean towards one action. `usual` is how often most do it in the spot."""

    def __init__(self) -> None:
        self._belief = list(FIRST_BELIEF)

    def see(self, usual: float, did: bool) -> None:
        """Update the belief, now that the player `did` or did not do it."""
        weights = list(map(mul, self._belief, _chances(usual, did)))
        kept = (1 - FORGETTING_SHARE) / sum(weights)
        self._belief = list(map(add, [kept * weight for weight in weights], _FORGOTTEN))

    def share(self, usual: float) -> float:
        """How often it will do it."""
        return float(sum(map(mul, self._belief, _chances(usual))))

    def share_shown(self, usual: float) -> float:
        """The same, now that it has just done it."""
        weights = list(map(mul, self._belief, _chances(usual)))
        return float(sum(map(mul, weights, _chances(usual))) / sum(weights))


@dataclass
class Read:
    """One opponent's habits before the flop, and the `hands` that they rest on."""

    hands: int = 0
    raises: Habit = field(default_factory=Habit)
    steals: Habit = field(default_factory=Habit)  # many are tight except against the blinds
    pushes: Habit = field(default_factory=Habit)
    stays: Habit = field(default_factory=Habit)

    def timidity(self) -> float:
        """From 0 to 1: how far it neither defends its chips nor steals."""
        shy = max(1 - self.stays.share(ORDINARY_SHARE) / ORDINARY_SHARE, 0)
        return shy * min((1 - self.steals.share(ORDINARY_SHARE)) / (1 - ORDINARY_SHARE), 1) ** 2

    def raising(self, behind: int, raised: bool) -> Habit:
        """The habit that governs a raise with so many players `behind`: steals, or raises."""
        return self.steals if 0 < behind <= STEAL_OPPONENTS and not raised else self.raises


class Reads(dict[str, Read]):
    """By player's name."""

    def __missing__(self, name: str) -> Read:
        return self.setdefault(name, Read())

    def learn(self, hand: Hand) -> None:
        """From each player's first decision of the hand: a later one has a narrowed range."""
        setup, players = hand.setup, len(hand.players)
        big_blind, price, raised, seen = setup.big_blind, setup.bring_in, False, set()
        for event in hand.events:
            if event.kind not in DECISIONS:
                continue
            if event.street or event.seat in seen:
                return
            seen.add(seat := event.seat)
            read, raises = self[event.player], event.kind in ("bet", "raise")
            read.hands += 1
            reach, depth = setup.stacks[seat], depth_of(setup.stacks, seat)
            if raised:
                cost = (min(price, reach) - setup.blinds[seat]) / big_blind
                read.stays.see(usual_stay(max(cost, 0), players), event.kind != "fold")
            if depth > price:
                behind = players - len(seen)
                spot = (behind, depth / big_blind, raised)
                read.raising(behind, raised).see(usual_raise(*spot), raises)
                read.pushes.see(usual_push(*spot), raises and (event.all_in or event.to >= depth))
            if raises:
                price, raised = event.to, True


def depth_of(stacks: tuple[int, ...], seat: int) -> int:
    """The most that a seat can lose."""
    return min(stacks[seat], max(stacks[:seat] + stacks[seat + 1 :]))

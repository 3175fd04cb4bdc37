"""Says where a game is far from those that `nash` was solved for."""

from feltwork._native import BettingRound
from feltwork.games.engine import opening
from feltwork.games.rules import Rules
from feltwork.games.setup import Setup
from feltwork.solvers.blueprints.ring import SHIPPED_STACKS_BB
from feltwork.solvers.playing.equilibrium import is_solved_anew

FAR_STACK_RATIO = 1.5
FAR_SMALL_BLIND_BB = 0.25  # away from half a big blind
SHORT_LIMIT_STACK_BB = 12  # what a bet and a raise on every street come to


def unsolved_rules(setup: Setup, own_stack: float | None = None) -> str:
    """A sentence on the rules that `nash` only adapts to, or "" if it was solved for such a game.

    `own_stack` is that of a user's blueprint, in big blinds, where one is played.
    """
    if len(setup.stacks) == 2 and setup.betting != "limit" and is_solved_anew(setup):
        return ""
    if not (far := [*_far_stacks(setup, own_stack), *_far_forced_bets(setup), *_far_bets(setup)]):
        return ""
    rules = " or ".join(filter(None, [", ".join(far[:-1]), far[-1]]))
    return f"nash was not solved for {rules}. Here it may be far from an equilibrium."


def _far_stacks(setup: Setup, own_stack: float | None) -> list[str]:
    """By the most that two players can play for."""
    stack, solved = sorted(setup.stacks)[-2], own_stack or SHIPPED_STACKS_BB[-1]
    depth = stack / BettingRound(opening(setup)).unit
    if setup.betting == "limit":
        far = depth < SHORT_LIMIT_STACK_BB < solved
    else:
        far = depth > FAR_STACK_RATIO * solved or depth < (own_stack or 0) / FAR_STACK_RATIO
    return [f"stacks of {stack / setup.big_blind:,.0f} big blinds"] * far


def _far_forced_bets(setup: Setup) -> list[str]:
    small_blind = min(setup.blinds[:2]) / setup.big_blind
    found = {
        "antes above the blinds": sum(setup.antes) > sum(setup.blinds),
        "a straddle": setup.bring_in > setup.big_blind,
        "such blinds": abs(small_blind - 0.5) > FAR_SMALL_BLIND_BB,
    }
    return [rule for rule, far in found.items() if far]


def _far_bets(setup: Setup) -> list[str]:
    usual = Rules(betting=setup.betting, small_blind=0, big_blind=setup.big_blind)
    like = usual.setup(setup.stacks)
    found = {
        "pot-limit": setup.betting == "potlimit",
        "these sizes of bet": setup.betting == "limit" and setup.bets != like.bets,
        "this cap": setup.caps[-1] != like.caps[-1],
    }
    return [rule for rule, far in found.items() if far]

"""How much a pirate bets, and when it counts itself short or the game late."""

from feltwork.games.action import Action
from feltwork.games.texture import Texture

# Thresholds in chips are for this starting stack, and scale with the real one.
NOMINAL_STACK_CHIPS = 1_000
LATE_BIG_BLIND_CHIPS = 320
SMALL_OPENS_ABOVE_CHIPS = 80
DESPERATE_CHIPS = 300
DESPERATE_BIG_BLINDS = 3
LATE_PLAYERS = 4

OPEN_BIG_BLINDS, SMALL_OPEN_BIG_BLINDS = 3, 2
BET_POT_SHARE = 0.5
COMMITTED_STACK_SHARE = 1 / 3


def scaled(table: Texture, chips: int) -> float:
    """A threshold of `chips` at this table's scale.

    In a match, the stack that the hand began with stands for the starting stack.
    """
    stage = table.view.tournament
    start = stage.starting_stack if stage else table.view.setup.stacks[table.seat]
    return chips * start / NOMINAL_STACK_CHIPS


def blinds_are_high(table: Texture) -> bool:
    """Whether the big blind has reached 32% of a starting stack."""
    return table.big_blind >= scaled(table, LATE_BIG_BLIND_CHIPS)


def is_late(table: Texture) -> bool:
    """Whether few players are left and the blinds are high."""
    return len(table.view.names) <= LATE_PLAYERS and blinds_are_high(table)


def is_desperate(table: Texture) -> bool:
    """Whether the stack is too short to call and then fold."""
    return table.stack < scaled(table, DESPERATE_CHIPS) + DESPERATE_BIG_BLINDS * table.big_blind


def commits(table: Texture, total: float) -> bool:
    """Whether putting in `total` chips would leave the seat pot-committed."""
    return total >= COMMITTED_STACK_SHARE * table.stack


def all_in(table: Texture) -> Action:
    """As much as the rules allow, which may be just a call."""
    view = table.view
    return view.raise_to(view.max_raise) if view.can_raise else view.call()


def raise_to(table: Texture, total: int) -> Action:
    """The nearest legal raise, or all-in if that would commit the stack anyway."""
    view = table.view
    total = max(total, view.min_raise)
    if not view.can_raise or commits(table, total):
        return all_in(table)
    return view.raise_to(min(total, view.max_raise))


def open_raise(table: Texture) -> Action:
    """The first raise before the flop, with a big blind more for each limper."""
    small = table.big_blind > scaled(table, SMALL_OPENS_ABOVE_CHIPS)
    big_blinds = (SMALL_OPEN_BIG_BLINDS if small else OPEN_BIG_BLINDS) + table.callers
    return raise_to(table, big_blinds * table.big_blind)


def bet(table: Texture, share: float = BET_POT_SHARE) -> Action:
    """Bet or raise by a share of the pot."""
    return raise_to(table, table.view.raise_pot(share).amount)


def bluff_bet(table: Texture, share: float = BET_POT_SHARE) -> Action | None:
    """A bet that hopes for a fold, so only if it leaves room to give up."""
    action = table.view.raise_pot(share)
    return action if action.kind == "raise" and not commits(table, action.amount) else None

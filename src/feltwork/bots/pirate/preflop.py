"""`pirate`'s moves before the flop."""

from feltwork.bots.pirate import chips
from feltwork.bots.pirate.holes import fixed_ranking, is_speculative
from feltwork.cards.holes import class_index
from feltwork.games.action import Action
from feltwork.games.setup import MAX_SEATS
from feltwork.games.texture import Texture

LIMP_STACK_SHARE = 0.05
STEAL_OPPONENTS = 2  # only the blinds are left

# The value hands are a share of all holes, from the top of the ranking.
VALUE_SHARE = 0.05
VALUE_SHARE_PER_SEAT_PASSED = 0.01
VALUE_SHARE_PER_PLAYER_GONE = 0.01
VALUE_SHARE_PER_STACK_IN_BLIND = 0.6  # times the big blind over the stack
VALUE_KEPT_PER_RAISE = 0.4
PREMIUM_SHARE = 0.015  # queens or better are value hands whatever has happened
PRICED_IN_POT_ODDS = 0.2  # for the last of the stack, any hole will do at this price


def value_share(table: Texture) -> float:
    """It grows with position, the blinds and the players gone, and shrinks with each raise."""
    players = len(table.view.names)
    later = (1 - table.seat) % players if players > 2 else table.seat
    share = (
        VALUE_SHARE
        + VALUE_SHARE_PER_SEAT_PASSED * (MAX_SEATS - 1 - later)
        + VALUE_SHARE_PER_PLAYER_GONE * (MAX_SEATS - players)
        + VALUE_SHARE_PER_STACK_IN_BLIND * table.big_blind / table.stack
    )
    if not table.raises:
        return share
    if chips.commits(table, table.to_call) and table.pot_odds <= PRICED_IN_POT_ODDS:
        return 1.0
    return max(share * VALUE_KEPT_PER_RAISE**table.raises, PREMIUM_SHARE)


def is_value_hand(table: Texture) -> bool:
    """Whether the hole is within the top `value_share` of the fixed ranking."""
    return fixed_ranking()[class_index(*table.view.hole)] < value_share(table)


def heads_up(table: Texture) -> Action | None:
    """Two left and high blinds: all-in with anything, on any street."""
    if len(table.view.names) == 2 and chips.blinds_are_high(table):
        return chips.all_in(table)
    return None


def limp(table: Texture) -> Action | None:
    """See a cheap flop with a hole that may hit a set, a straight or a flush."""
    if table.raises or not table.to_call or not is_speculative(table.view.hole):
        return None
    if table.to_call > LIMP_STACK_SHARE * table.stack or is_value_hand(table):
        return None
    return table.view.call()


def blind_steal(table: Texture) -> Action | None:
    """Folded to on the button or in the small blind: raise, whatever the cards."""
    if table.raises or table.opponents > STEAL_OPPONENTS or not table.to_call or table.callers:
        return None
    return chips.open_raise(table) if table.view.can_raise else None


def value_play(table: Texture) -> Action | None:
    """Raise the top hands. It calls only where the rules allow no raise."""
    if not is_value_hand(table):
        return None
    return chips.bet(table, 1.0) if table.raises else chips.open_raise(table)

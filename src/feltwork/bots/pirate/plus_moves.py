"""The moves that `pirate-plus` adds or does better."""

import math
from functools import cache

from feltwork.bots.pirate import chips, postflop, preflop
from feltwork.bots.pirate.all_in import gain_bb
from feltwork.bots.pirate.holes import is_speculative, top_shares
from feltwork.bots.pirate.sizing_up import TextureWithReads
from feltwork.cards.holes import CLASS_NAMES, HOLES, unblocked
from feltwork.cards.ranking import evaluate
from feltwork.games.action import Action
from feltwork.games.event import Street
from feltwork.models.reading import read
from feltwork.solvers.matchups import COMBOS
from feltwork.solvers.pushfold.rankings import ranking
from feltwork.solvers.pushfold.table import nash_ranges

NASH_DEPTH_BB = 15
STRAYS_FACTOR = 1.33  # a range this many times wider or narrower than Nash's is worth exploiting
WILD_SHARE = 0.6  # of all holes: a player who pushes more is met as if it had already

PUSH_DEPTH_BB = 12
BIG_POT_STACK_SHARE = 0.25
# With a deep stack a better spot will come before the blinds bite, so a gamble must gain this
# share of the stack for each factor e of depth beyond `PUSH_DEPTH_BB`.
PATIENCE_STACK_SHARE = 0.11
TIMID_EDGE_STACK_SHARE = 0.8  # what a stack goes on to win from a table that always folds

RERAISE_RANGE_SHARE = 0.4  # the top of the raiser's own range
CHEAP_CALL_STACK_SHARE = 0.06
RESTEAL_POT_SHARE = 0.75
STEAL_DEPTH_SHARE = 0.4  # of the effective stack: beyond this a steal could not fold to a push
STEAL_LOST_SHARE = 0.75  # of a steal that is called: it may still win the pot

# How often an opponent stays in against an ordinary raise.
LOOSE_STAYS_SHARE = 0.35
STATION_STAYS_SHARE = 0.6
LOOSE_BET_POT_SHARE = 1.0
ANY_HAND_POT_ODDS = 0.02


def nash(table: TextureWithReads) -> Action | None:
    """Heads-up and short: the Nash table, unless the opponent has strayed from it."""
    view = table.view
    if len(view.names) > 2 or view.setup.betting != "nolimit" or not table.to_call:
        return None
    depth = min(view.setup.stacks) / table.big_blind
    if depth > NASH_DEPTH_BB or (table.raises and view.can_raise):
        return None
    push, call = nash_ranges(depth, ante=sum(view.setup.antes) / 2 / table.big_blind)
    ours, theirs = (call, push) if table.raises else (push, call)
    plays = ours[table.hole_class] >= 0.5
    width = table.rivals(table.stack)[0].share * len(HOLES) / float(theirs @ COMBOS)
    strayed = not 1 / STRAYS_FACTOR < width < STRAYS_FACTOR
    if strayed and table.has_read and (gain_bb(table) > 0) != plays:
        return (view.fold() if plays else chips.all_in(table)).because("on a read")
    return chips.all_in(table) if plays else view.fold()


def _edge(table: TextureWithReads) -> float:
    return TIMID_EDGE_STACK_SHARE * table.timidity() if table.view.tournament else 0.0


def push_or_fold(table: TextureWithReads) -> Action | None:
    """When a pot would be for the whole stack, go all-in if that is worth more by ICM."""
    view, depth = table.view, table.depth_bb
    if view.setup.betting != "nolimit":
        return None
    big_pot = table.raises and view.pot >= BIG_POT_STACK_SHARE * table.effective_stack
    wild = any(table.pushes(seat) > WILD_SHARE for seat in view.opponents)
    if not (depth <= PUSH_DEPTH_BB or big_pot or wild):
        return None
    margin = 0.0
    stranger_pushed = not table.has_read and table.to_call > BIG_POT_STACK_SHARE * table.stack
    # If it waits at a fuller table, someone else takes a wild player's chips.
    if (
        (view.tournament or stranger_pushed)
        and depth > PUSH_DEPTH_BB
        and not (wild and len(view.names) > 2)
    ):
        margin = PATIENCE_STACK_SHARE * depth * math.log(depth / PUSH_DEPTH_BB)
    gain = gain_bb(table, 0.0 if wild else _edge(table))
    steal, stolen = _steal(table)
    if steal and gain <= margin + stolen:
        return None
    action = chips.all_in(table) if gain > margin else view.fold()
    return action.because(f"all-in gains {gain:+.2f} bb")


@cache
def _shares(players: int, behind: int) -> tuple[float, ...]:
    return top_shares(map(CLASS_NAMES.index, ranking(players, behind)))


def value_play(table: TextureWithReads) -> Action | None:
    """Raise the top hands for this table and seat, or the top of the raiser's own range."""
    place = _shares(len(table.view.names), table.to_act)[table.hole_class]
    wanted = preflop.value_share(table)
    if not table.raises:
        return chips.open_raise(table) if place < wanted else None
    shown = [share for seat, share in table.raisers.items() if seat != table.seat]
    wanted = min([wanted, *(RERAISE_RANGE_SHARE * share for share in shown)])
    return chips.bet(table, 1.0) if place < max(wanted, preflop.PREMIUM_SHARE) else None


def _steal(table: TextureWithReads) -> tuple[Action | None, float]:
    """A raise that can still fold, and the big blinds that it gains with any hole; else None, 0."""
    view = table.view
    if table.raises > 1 or not table.to_call or not view.can_raise:
        return None, 0.0
    action = chips.bet(table, RESTEAL_POT_SHARE) if table.raises else chips.open_raise(table)
    if action.amount >= STEAL_DEPTH_SHARE * table.effective_stack:
        return None, 0.0
    risk = STEAL_LOST_SHARE * (action.amount - view.bets[table.seat])
    all_fold = math.prod(1 - rival.stays for rival in table.rivals(action.amount))
    gain = (all_fold * view.pot - (1 - all_fold) * risk) / table.big_blind
    return (action, gain) if gain > 0 else (None, 0.0)


def blind_steal(table: TextureWithReads) -> Action | None:
    """Raise with anything, from any seat and also over a steal, if the reads say that all fold."""
    return _steal(table)[0]


def cheap_call(table: TextureWithReads) -> Action | None:
    """Call a small raise with a hole that may hit something big."""
    cheap = table.raises and table.to_call <= CHEAP_CALL_STACK_SHARE * table.effective_stack
    return table.view.call() if cheap and is_speculative(table.view.hole) else None


def check_steal(table: TextureWithReads) -> Action | None:
    """As `pirate`, but not against a player who never folds."""
    return None if table.loosest() > STATION_STAYS_SHARE else postflop.check_steal(table)


def continuation_bet(table: TextureWithReads) -> Action | None:
    """As `pirate`, but not against a player who never folds."""
    return None if table.loosest() > STATION_STAYS_SHARE else postflop.continuation_bet(table)


def big_bet(table: TextureWithReads) -> Action | None:
    """A loose player pays a full bet, so a good hand neither bets small nor lies in wait."""
    if table.to_call or postflop.grade(table) < postflop.Grade.GOOD:
        return None
    return chips.bet(table, LOOSE_BET_POT_SHARE) if table.loosest() > LOOSE_STAYS_SHARE else None


def priced_in(table: TextureWithReads) -> Action | None:
    """Do not fold for next to nothing, nor a hand that cannot lose, such as the board's own."""
    view = table.view
    if not table.to_call:
        return None
    cheap = table.pot_odds <= postflop.PRICED_IN_POT_ODDS
    # Whoever has built such a pot is taken to hold the better of two holes.
    if cheap and table.pot_odds <= max(view.equity() ** 2, ANY_HAND_POT_ODDS):
        return view.call()
    if table.street is not Street.RIVER:
        return None
    cards = (*view.hole, *view.board)
    best_of_others = read(view.board).ranks[unblocked(cards)].max()
    return view.call().because("it cannot lose") if evaluate(cards) >= best_of_others else None

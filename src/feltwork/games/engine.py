"""The bridge to the native betting state: starting it, and applying a bot's action."""

from collections.abc import Callable
from functools import lru_cache
from typing import get_args

from feltwork._native import Betting, start_betting
from feltwork.checks import is_whole
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.action import Action
from feltwork.games.setup import Reopen, Setup, Structure
from feltwork.text import quote


@lru_cache(maxsize=256)
def opening(setup: Setup) -> Betting:
    """The betting once the antes and blinds are in."""
    try:
        antes, blinds = setup.posted()
        return start_betting(
            stacks=setup.stacks,
            antes=antes,
            blinds=blinds,
            structure=get_args(Structure).index(setup.betting),
            bets=setup.bets,
            caps=setup.caps,
            first=setup.first_to_act,
            bring_in=setup.bring_in,
            reopen=get_args(Reopen).index(setup.reopen),
            match_last_raise=setup.min_raise == "last",
            live_antes=setup.live_antes,
        )
    except ValueError as error:
        raise InputError(f"This hand cannot be dealt: {error}.") from None


def advance(state: Betting, action: object) -> Betting:
    """The betting after `action`. A fold that would cost nothing to avoid is a check."""
    if state.turn < 0:
        raise IllegalActionError("The betting is over.")
    if not isinstance(action, Action):
        raise _illegal(f"{quote(action)} is not an action", state)
    try:
        if action.kind == "call":
            return state.call()
        if action.kind == "fold":
            return state.fold() if state.to_call else state.call()
    except ValueError:  # an array, which has no one truth value
        raise _illegal(f"{quote(action.kind)} is not a kind of action", state) from None
    if action.kind != "raise":
        problem = f"{quote(action.kind)} is not a kind of action"
    elif not is_whole(action.amount):
        problem = f"A raise to {quote(action.amount)} is not an int of chips"
    elif not state.can_raise:
        problem = "No raise is allowed here"
    elif state.min_raise <= action.amount <= state.max_raise:
        return state.raise_to(int(action.amount))
    else:
        size = "small" if action.amount < state.min_raise else "large"
        problem = f"A raise to {quote(int(action.amount))} is too {size}"
    raise _illegal(problem, state)


def raises_nobody(state: Betting, total: int) -> bool:
    """Whether a recorded raise to `total` is only a call, as no opponent has a chip to add.

    Some sites let a player go all-in over an all-in, and give the excess back.
    """
    seat, bets, stacks = state.turn, state.bets, state.stacks
    price = bets[seat] + state.to_call
    covered = all(bets[other] + stacks[other] <= price for other in state.live if other != seat)
    return covered and price < total <= bets[seat] + stacks[seat]


def _illegal(problem: str, state: Betting) -> IllegalActionError:
    return IllegalActionError(f"{problem}. The legal choices: {choices(state)}.")


def choices(state: Betting, amount: Callable[[int], str] = str) -> str:
    """`fold, call 50, raise to between 200 and 10000`."""
    legal = ["fold", f"call {amount(state.to_call)}"] if state.to_call else ["check"]
    if state.can_raise:
        low, high = amount(state.min_raise), amount(state.max_raise)
        legal.append(f"raise to {low}" if low == high else f"raise to between {low} and {high}")
    return ", ".join(legal)

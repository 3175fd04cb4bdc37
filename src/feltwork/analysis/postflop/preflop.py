"""The ranges with which `nash` comes to the flop along a line, at any number of seats."""

from collections.abc import Sequence
from math import log

import numpy as np

from feltwork._native import Betting
from feltwork.bots.nash import Nash
from feltwork.cards.holes import HOLES
from feltwork.cards.weights import Floats
from feltwork.checks import number, whole
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance, choices
from feltwork.games.rules import MAX_STACK_BIG_BLINDS, Rules
from feltwork.games.setup import MAX_SEATS, position_names
from feltwork.games.view import rebuild
from feltwork.solvers.postflop.betting import move_of
from feltwork.solvers.postflop.lines import in_big_blinds, read_wish, words_of
from feltwork.solvers.postflop.spot import History
from feltwork.text import count, quote

WEIGHT_DECIMALS = 2  # A smaller weight is a trace of the training, and would only cost memory.


def nash_ranges(
    line: str | Sequence[str], rules: Rules, players: int, stack: float | None
) -> tuple[History, tuple[Floats, Floats]]:
    """The hand up to the flop, and the ranges of the first and the second to act there.

    Amounts in `line` are in big blinds, as is `stack`: each player's before the blinds, if it is
    not that of the rules. A raise stands for `nash`'s raise of the nearest size.
    """
    stacks = rules.stacks(whole("players", players, 2, MAX_SEATS))
    if stack is not None:
        stacks = (
            round(number("The stack", stack, 2, MAX_STACK_BIG_BLINDS) * rules.big_blind),
        ) * players
    history, words = History(rules, stacks), words_of(line)
    actions = _read_actions(history, words)
    names = tuple(f"p{seat + 1}" for seat in range(players))
    history = history._replace(moves=tuple(map(move_of, actions)))
    flop, bot = history.state, Nash()
    ranges = {
        seat: np.ones(len(HOLES)) for seat in sorted(flop.live, key=lambda seat: seat != flop.turn)
    }
    for step, action in enumerate(actions):
        view = rebuild(history.setup, names, HOLES[0], (), actions[:step])
        if view.seat in ranges:
            ranges[view.seat] *= _chances(bot.range_policy(view), action)
            if not ranges[view.seat].round(WEIGHT_DECIMALS).any():
                raise _at_step(step, words[step], "nash never plays so. Type the ranges instead.")
    first, second = (weights.round(WEIGHT_DECIMALS) for weights in ranges.values())
    return history, (first, second)


def _read_actions(history: History, words: Sequence[str]) -> list[Action]:
    state, big_blind, actions = history.state, history.rules.big_blind, []
    for step, word in enumerate(words):
        if state.turn < 0 or state.street > 0:
            raise _at_step(step, word, "The betting before the flop is over.")
        try:
            actions.append(_read_action(word, state, big_blind))
            state = advance(state, actions[-1])
        except IllegalActionError:
            legal = choices(state, lambda chips: in_big_blinds(chips, big_blind))
            raise _at_step(step, word, f"The choices, in big blinds: {legal}.") from None
        except InputError as error:
            raise _at_step(step, word, str(error)) from None
    if state.turn < 0:
        raise InputError("The pre-flop line ends the betting, which leaves nothing to solve.")
    if state.street == 0:
        who = position_names(history.setup)[state.turn]
        raise InputError(f"The pre-flop line stops early: {who} has yet to act.")
    if len(state.live) != 2:
        raise InputError(f"The pre-flop line leaves {count(len(state.live), 'player')}, not 2.")
    return actions


def _read_action(word: str, state: Betting, big_blind: int) -> Action:
    kind, big_blinds = read_wish(word)
    if kind == "allin":
        return Action("raise", state.max_raise) if state.can_raise else CALL
    if kind == "raise":
        return Action(
            "raise", state.min_raise if big_blinds is None else round(big_blinds * big_blind)
        )
    if kind == ("check" if state.to_call else "fold"):
        raise IllegalActionError
    return FOLD if kind == "fold" else CALL


def _chances(policy: dict[Action, Floats], action: Action) -> Floats:
    alike = [each for each in policy if each.kind == action.kind and policy[each].any()]
    if not alike:
        return np.zeros(len(HOLES))
    if action.kind == "raise":
        return policy[min(alike, key=lambda each: abs(log(each.amount / action.amount)))]
    return policy[action]


def _at_step(step: int, word: str, problem: str) -> InputError:
    return InputError(f"Step {step + 1} of the pre-flop line, {quote(word)}: {problem}")

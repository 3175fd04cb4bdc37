"""Asks a bot what it does in one spot, for a user's unit tests."""

import random
from typing import overload

from feltwork.entrants.entrant import Entrant, Seated
from feltwork.entrants.specs import BotSpec, one_entrant
from feltwork.errors import InputError
from feltwork.games.action import CALL, Action
from feltwork.games.bitpoker import BitView, legal_agreement, legal_bet, question_of
from feltwork.games.bot import BitBot, Bot, Player
from feltwork.games.engine import advance
from feltwork.games.situation import betting_of
from feltwork.games.view import View, events_of
from feltwork.text import quote
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee


@overload
def ask(bot: BotSpec | Bot, view: View, *, seed: int = 0) -> Action: ...
@overload
def ask(bot: BotSpec | BitBot, view: BitView, *, seed: int = 0) -> int: ...
def ask(bot: BotSpec | Player, view: View | BitView, *, seed: int = 0) -> Action | int:
    """The bot's answer in one spot: an `Action`, or at BitPoker a bet or an agreement.

    The bot first hears the hand's events, or the rules. It runs in this process, with no clock.
    Its own exceptions pass through, and an illegal answer raises IllegalActionError.

    Args:
        bot: a name, a file, a class or an instance.
        view: a `View`, such as `spot` makes, or a `BitView`.
        seed: for the `rng` of a new instance.
    """
    if isinstance(view, View):
        return _action(_seat(bot, Bot, seed), view)
    if isinstance(view, BitView):
        return _answer(_seat(bot, BitBot, seed), view)
    raise InputError(f"ask needs a BitView, or a View such as spot makes, not {quote(view)}.")


def _seat(bot: BotSpec | Player, base: type[Seated], seed: int) -> Seated:
    if isinstance(bot, base):
        return bot
    if isinstance(bot, Player):
        raise InputError(f"{type(bot).__name__} does not play the game of this view.")
    return seat_here(one_entrant(bot), base, random.Random(seed))


def seat_here(bot: Entrant, base: type[Seated], rng: random.Random) -> Seated:
    """A new instance, made with no clock. An error in its `__init__` passes through."""
    try:
        return bot.seat(base, rng, 0, Referee(None))
    except Foul as foul:
        raise foul.__cause__ or InputError(foul.message) from None


def _action(bot: Bot, view: View) -> Action:
    for event in events_of(view):
        bot.on_event(event)
    action = bot.act(view)
    advance(betting_of(view), action)
    if action.kind == "fold" and not view.to_call:
        return CALL.because(action.label, action.detail)
    return action


def _answer(bot: BitBot, view: BitView) -> int:
    bot.introduce(view.rules)
    if question_of(view) == "agree":
        return legal_agreement(bot.agree(view))
    return legal_bet(bot.bet(view), view.min_stake, view.max_stake)

"""Asks a bot what it does in one spot, for a user's unit tests."""

import random

from feltwork.arena.entrant import BotSpec, one_entrant
from feltwork.arena.fault import Foul
from feltwork.arena.referee import Referee
from feltwork.errors import InputError
from feltwork.games.action import CALL, Action
from feltwork.games.bot import Bot
from feltwork.games.engine import advance
from feltwork.games.view import View, betting_of, events_of


def ask(bot: BotSpec | Bot, view: View, *, seed: int = 0) -> Action:
    """The bot's action, once it has heard the hand's events. It runs here, with no clock.

    The bot's own exceptions pass through, and an illegal action raises IllegalActionError.
    """
    if not isinstance(bot, Bot):
        try:
            bot = one_entrant(bot).seat(Bot, random.Random(seed), 0, Referee(None))
        except Foul as foul:
            raise foul.__cause__ or InputError(foul.message) from None
    for event in events_of(view):
        bot.on_event(event)
    action = bot.act(view)
    advance(betting_of(view), action)
    if action.kind == "fold" and not view.to_call:
        return CALL.because(action.label, action.detail)
    return action

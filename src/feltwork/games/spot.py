"""A chosen spot, to see what a bot does there."""

import re
from collections.abc import Sequence

from feltwork._native import Betting
from feltwork.cards.card import CardsLike, parse_cards
from feltwork.checks import one_of, whole
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance, choices, opening
from feltwork.games.event import BOARD_CARDS, STREETS
from feltwork.games.presets import Game, load_rules
from feltwork.games.setup import MAX_SEATS
from feltwork.games.view import View, rebuild
from feltwork.text import count, quote

_WORDS = ("fold", "check", "call", "bet", "raise", "all-in")
_SHORT = {"f": "fold", "x": "check", "c": "call", "b": "bet", "r": "raise", "allin": "all-in"}
_ACTION = re.compile(r"(all[ -]?in|[a-z]+)\s*(?:to\s*)?(\d{1,16})?")
# A comma between a digit and three more is part of an amount.
_SEPARATOR = re.compile(r"[;/\n]|(?<!\d),|,(?!\d{3})")


def spot(
    hole: CardsLike,
    *,
    board: CardsLike = "",
    actions: str | Sequence[str] = "",
    players: int = 2,
    game: Game = "nolimit",
) -> View:
    """The view of whoever is to act after `actions`, such as "raise 300, call, check".

    The actions start after the blinds and run on from street to street.
    """
    own, table = parse_cards(hole), parse_cards(board)
    if len(own) != 2:
        raise InputError(f"A hole has 2 cards, not {len(own)}.")
    parse_cards(own + table)
    rules = load_rules(game)
    setup = rules.setup(rules.stacks(whole("players", players, 2, MAX_SEATS)))

    words = _SEPARATOR.split(actions) if isinstance(actions, str) else actions
    state, played = opening(setup), []
    for number, text in enumerate(filter(None, map(str.strip, words)), 1):
        try:
            played.append(_read_action(text, state))
            state = advance(state, played[-1])
        except (InputError, IllegalActionError) as error:
            raise type(error)(f"Action {number}, {quote(text)}: {error}") from None
    if state.turn < 0:
        raise InputError("The betting is over after these actions: nobody is left to act.")
    if len(table) != BOARD_CARDS[state.street]:
        raise InputError(
            f"These actions stop at the {STREETS[state.street].name.lower()}, which has "
            f"{count(BOARD_CARDS[state.street], 'board card')}, not {len(table)}."
        )
    names = tuple(f"p{seat + 1}" for seat in range(players))
    return rebuild(setup, names, own, table, played)


def _read_action(text: str, state: Betting) -> Action:
    found = _ACTION.fullmatch(text.lower().replace(",", ""))
    if not found:
        raise InputError("Write fold, check, call, bet N, raise N or all-in, with commas between.")
    word = re.sub("[ -]", "", found[1])
    word = _SHORT.get(word, word)
    one_of("action", word, _WORDS)
    if state.turn < 0:
        raise IllegalActionError("The betting is over.")
    if word in ("bet", "raise"):
        return Action("raise", int(found[2]) if found[2] else state.min_raise)
    stack = state.stacks[state.turn]
    if word == "all-in" and stack > state.to_call:
        return Action("raise", stack + state.bets[state.turn])
    if word == ("check" if state.to_call else "fold"):
        raise IllegalActionError(f"The legal choices: {choices(state)}.")
    return FOLD if word == "fold" else CALL

"""Reads a line of moves, such as `UTG raise 2.5bb, BB call, check, bet 33%`."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from feltwork._native import Betting
from feltwork.checks import one_of
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.engine import advance, choices, opening
from feltwork.games.setup import Setup, position_names
from feltwork.games.words.write import in_big_blinds
from feltwork.text import quote

MAX_MOVE_CHARS = 80

_VERBS = ("fold", "check", "call", "bet", "raise", "all-in")
_OTHER_VERBS = {"f": "fold", "x": "check", "c": "call", "limp": "call", "b": "bet"}
_OTHER_VERBS |= dict.fromkeys(("r", "open", "reraise", "3bet", "4bet", "5bet"), "raise")
_OTHER_VERBS |= dict.fromkeys(("allin", "shove", "jam", "push"), "all-in")
_LONG_POSITIONS = {"BU": "BTN", "BUTTON": "BTN", "CUTOFF": "CO", "HIJACK": "HJ", "LOJACK": "LJ"}
_LONG_POSITIONS |= {"SMALLBLIND": "SB", "BIGBLIND": "BB", "UNDERTHEGUN": "UTG"}
_MOVE = re.compile(
    r"(?:(?P<who>utg(?:\+?\d)?|lj|hj|co|btn|bu|sb|bb|button|cutoff|hijack|lojack):? )?"
    r"(?P<verb>all[ -]?in|re-raises?|[345]-?bets?|[a-z]+)(?: ?to)? ?"
    r"(?:(?P<size>\d{1,16}(?:\.\d{1,9})?|\.\d{1,9}) ?(?P<unit>bb|x|%(?: ?pot)?)?|(?P<pot>pot))?",
    re.ASCII,
)
# A comma between a digit and three more is part of an amount.
_SEPARATOR = re.compile(r"[;/\n]|(?<!\d),|,(?!\d{3})")


def read_line(
    line: str | Sequence[str],
    setup: Setup,
    position: str | None = None,
    usual_raise: Callable[[Sequence[Action]], int] | None = None,
) -> tuple[list[Action], Betting]:
    """The actions of a `line` from after the blinds, and the betting after them.

    A move may name its position, and `position` names who is to act at the end. Those who are
    passed over on the way there fold, or check if that is free. A raise with no size is the
    smallest, or what `usual_raise` gives for the actions before it.
    """
    moves = _SEPARATOR.split(line) if isinstance(line, str) else line
    if not isinstance(moves, Sequence) or not all(isinstance(move, str) for move in moves):
        raise InputError(f"actions are text, like 'raise 2.5bb, call', not {quote(line)}.")
    state, played = opening(setup), list[Action]()
    for number, text in enumerate(filter(None, map(str.strip, moves)), 1):
        try:
            move = _match(text)
            if move["who"]:
                state = _pass_to(read_position(move["who"], setup), state, setup, played)
            usual = partial(usual_raise, played) if usual_raise else None
            played.append(_action(move, state, setup, usual))
            state = _advance(state, played[-1], move, setup)
        except (InputError, IllegalActionError) as error:
            raise type(error)(f"Action {number}, {quote(text)}: {error}") from None
    if position is not None:
        state = _pass_to(read_position(position, setup), state, setup, played)
    return played, state


def read_position(word: object, setup: Setup) -> int:
    """The seat that a position such as `BTN` or `utg+1` has at this table."""
    names = position_names(setup)
    seats = {name.replace("+", ""): seat for seat, name in enumerate(names)}
    if len(names) == 2:
        seats["SB"] = seats["UTG"] = seats["BTN"]
    else:  # the first to act has two names at a short table
        seats.setdefault("UTG", names.index("BB") + 1 if len(names) > 3 else seats["BTN"])
    if "HJ" in seats and names[seats["HJ"] - 1] == "UTG":
        seats["LJ"] = seats["UTG"]
    key = re.sub("[ +-]", "", word.upper()) if isinstance(word, str) else ""
    if (seat := seats.get(_LONG_POSITIONS.get(key, key))) is None:
        first = names.index("BB") + 1
        listed = ", ".join(names[first:] + names[:first])
        raise InputError(f"A table of {len(names)} has no position {quote(word)}: {listed}.")
    return seat


def _match(text: str) -> re.Match[str]:
    plain = " ".join(text.lower().replace(",", "").split())
    if len(plain) > MAX_MOVE_CHARS or not (move := _MOVE.fullmatch(plain)):
        raise InputError(
            "Write fold, check, call, bet N, raise N or all-in, with commas between. "
            "N is chips, or a size such as 2.5bb, 33% or 3x."
        )
    return move


def _pass_to(seat: int, state: Betting, setup: Setup, played: list[Action]) -> Betting:
    """The betting at the next turn of `seat`. The moves on the way are added to `played`."""
    name = position_names(setup)[seat]
    if seat not in state.live or not state.stacks[seat]:
        raise IllegalActionError(f"{name} {'is all-in' if seat in state.live else 'has folded'}.")
    while state.turn != seat:
        if state.turn < 0:
            raise IllegalActionError(f"The betting is over before it is the turn of {name}.")
        played.append(FOLD if state.to_call else CALL)
        state = advance(state, played[-1])
    return state


def _action(
    move: re.Match[str], state: Betting, setup: Setup, usual_raise: Callable[[], int] | None
) -> Action:
    verb = re.sub("[ -]", "", move["verb"])
    if verb.removesuffix("s") in (*_VERBS, *_OTHER_VERBS):
        verb = verb.removesuffix("s")
    verb = _OTHER_VERBS.get(verb, verb)
    one_of("action", verb, _VERBS)
    if state.turn < 0:
        raise IllegalActionError("The betting is over.")
    if verb in ("bet", "raise"):
        if not (move["size"] or move["pot"]):
            return Action("raise", usual_raise() if usual_raise else state.min_raise)
        return Action("raise", _total(move, state, setup.big_blind))
    stack = state.stacks[state.turn]
    if verb == "all-in" and stack > state.to_call:
        return Action("raise", stack + state.bets[state.turn])
    if verb == ("check" if state.to_call else "fold"):
        raise IllegalActionError(f"A {verb} is not open here. The legal choices: {choices(state)}.")
    return FOLD if verb == "fold" else CALL


def _total(move: re.Match[str], state: Betting, big_blind: int) -> int:
    """The chips that a bet or raise goes to. A relative size becomes the nearest legal one."""
    size, unit = (Fraction(100), "%") if move["pot"] else (Fraction(move["size"]), move["unit"])
    if unit == "bb":
        return round(size * big_blind)
    if not unit:
        if size.denominator > 1:
            raise InputError(f"Chips are whole. For big blinds, write {move['size']}bb.")
        return int(size)
    faced = state.bets[state.turn] + state.to_call
    if not size or (unit == "x" and not faced):
        raise InputError("There is no bet to multiply." if size else "A size is above 0.")
    wanted = size * faced if unit == "x" else faced + size / 100 * (state.pot + state.to_call)
    return min(max(round(wanted), state.min_raise), state.max_raise)


def _advance(state: Betting, action: Action, move: re.Match[str], setup: Setup) -> Betting:
    """As `advance`, with a refusal in the unit that the move was written in."""
    if action.kind == "raise" and state.can_raise:
        small = action.amount < state.min_raise
        if move["unit"] == "bb" and (small or action.amount > state.max_raise):
            legal = choices(state, lambda chips: f"{in_big_blinds(chips, setup.big_blind)}bb")
            size = "small" if small else "large"
            raise IllegalActionError(f"That is too {size}. The legal choices: {legal}.")
        if small and state.min_raise <= action.amount * setup.big_blind <= state.max_raise:
            raise IllegalActionError(
                f"A raise to {action.amount} chips is too small; for big blinds, write "
                f"{action.amount}bb. The legal choices: {choices(state)}."
            )
    return advance(state, action)

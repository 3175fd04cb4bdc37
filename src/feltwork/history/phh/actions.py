"""Reads PHH's actions, like `p1 cbr 600`, as steps that a playback can take."""

import re
from decimal import Decimal

from feltwork.cards.card import DECK, Card
from feltwork.errors import InputError
from feltwork.games.event import DEALER
from feltwork.games.setup import MAX_SEATS
from feltwork.history.amounts import MAX_DECIMALS, decimals_of
from feltwork.history.memo import Memo
from feltwork.history.phh.setup import required
from feltwork.history.phh.toml import FieldError, Fields
from feltwork.history.step import SeenCards, Step
from feltwork.text import quote

UNKNOWN_CARD = "??"

_SEATS = {f"p{seat + 1}": seat for seat in range(MAX_SEATS)}
_CARDS = {str(card): card for card in DECK} | {UNKNOWN_CARD: None}
_AMOUNT = re.compile(r"(\d{1,20}|\d{1,3}(,\d{3}){1,6})?(\.\d{1,20})?([eE]\+?\d)?", re.ASCII)
_FORMS = "'d dh p1 AcKd', 'd db Jc3d5c', 'p1 f', 'p1 cc', 'p1 cbr 600' or 'p1 sm AcKd'"


def read_steps(fields: Fields) -> tuple[list[Step], int]:
    """A step for each of a hand's actions, and the decimal places that their amounts need."""
    actions = required(fields, "actions")
    if not isinstance(actions, list) or not set(map(type, actions)) <= {str}:
        raise FieldError("actions must be a list of strings.", "actions")
    steps: list[Step] = []
    try:
        steps.extend(map(_STEPS.__getitem__, actions))
    except InputError as error:
        raise at_action(actions, len(steps), error) from None
    if "." not in "".join(actions):
        return steps, 0
    return steps, max(decimals_of(step.amount) for step in steps)


def at_action(actions: list[str], index: int, error: Exception) -> FieldError:
    return FieldError(f"Action {index + 1}, {quote(actions[index])}: {error}", "actions", index)


def _parse_step(action: str) -> Step:
    match action.partition("#")[0].split():
        case ["d", "dh", player, cards]:
            return Step("hole", _seat(player), _cards(cards))
        case ["d", "db", cards]:
            return Step("board", DEALER, _cards(cards))
        case [player, "f"]:
            return Step("fold", _seat(player))
        case [player, "cc"]:
            return Step("call", _seat(player))
        case [player, "cbr", amount]:
            return Step("raise", _seat(player), amount=_amount(amount))
        case [player, "sm"]:
            return Step("muck", _seat(player))
        case [player, "sm", "-"]:
            return Step("show", _seat(player))
        case [player, "sm", cards]:
            return Step("show", _seat(player), _cards(cards))
        case []:
            return Step("nothing")
    raise InputError(f"This is no hold'em action. They look like {_FORMS}.")


_STEPS = Memo(_parse_step)


def _seat(player: str) -> int:
    if player not in _SEATS:
        raise InputError(f"{quote(player)} is not a player; they are p1 to p{MAX_SEATS}.")
    return _SEATS[player]


def _cards(text: str) -> SeenCards:
    try:
        if len(text) == 4:  # a hole: by far the most common, so it is spared the loop
            return _CARDS[text[:2]], _CARDS[text[2:]]
        return tuple([_CARDS[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError:
        # As people type them, or wrong. A card whose rank or suit is `?` is unknown.
        names = re.findall(r"(?:10|.).?", text)
        return tuple(None if "?" in name and len(name) > 1 else Card(name) for name in names)


def _amount(text: str) -> int | Decimal:
    if not _AMOUNT.fullmatch(text) or text[0] in "eE":
        raise InputError(f"{quote(text)} is not an amount.")
    amount = Decimal(text.replace(",", ""))
    if decimals_of(amount) > MAX_DECIMALS:
        raise InputError(f"An amount may have {MAX_DECIMALS} decimal places at most.")
    return amount if decimals_of(amount) else int(amount)

"""Writes hands as PHH that pokerkit can replay and that read back as equal records."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Self
from zoneinfo import ZoneInfo

from feltwork.cards.card import DECK
from feltwork.checks import writable
from feltwork.errors import InputError
from feltwork.files import GrowingFile
from feltwork.games.event import BOARD_CARDS, DECISIONS
from feltwork.games.hand import Hand
from feltwork.games.setup import Setup
from feltwork.history.amounts import from_chips, is_unlimited
from feltwork.history.phh.actions import UNKNOWN_CARD
from feltwork.history.phh.reader import parse_phh
from feltwork.history.phh.record import record_fields
from feltwork.history.phh.setup import BET_FIELDS, extra_rules, standard_setup
from feltwork.history.phh.toml import Fields
from feltwork.text import quote

_CARD_NAMES = tuple(map(str, DECK))
_VERBS = {"fold": "f", "check": "cc", "call": "cc", "muck": "sm"}
_WHOLE_NUMBER = re.compile("0|[1-9][0-9]{0,17}")  # that fits TOML's 64 bits
_CURRENCY_CODE = re.compile("[A-Z]{3}")
_SURROGATE = re.compile("[\ud800-\udfff]")  # no UTF-8 file can hold one


def format_phh(hand: Hand) -> str:
    """The text of a .phh file for `hand`, which `read_phh` reads back as an equal `Hand`."""
    if not isinstance(hand, Hand):
        raise InputError(f"format_phh needs a Hand, not {quote(hand)}.")
    text = format_played(hand)
    with suppress(InputError):
        if parse_phh(text) == hand:
            return text
    record, events = record_fields(hand)
    # One is first and the other last, so that a hand which was cut off is known to be.
    variant, _, rest = text.partition("\n")
    return f"{variant}\n_record = {_value(record)}\n{rest}_events = {_value(events)}\n"


def format_played(hand: Hand) -> str:
    """As `format_phh` and quicker, for a hand that the engine played."""
    setup, rules = _setup_lines(_without_posts(hand), hand.decimals)
    actions, reasons = _actions(hand)
    # A hand that is cut off below its actions still reads, so all that tells it apart is above.
    text = f"{setup}{rules}{_players_line(hand.players)}"
    if hand.site:
        text += f"venue = {_string(hand.site)}\n"
    if hand.id:
        text += f"hand = {hand.id if _WHOLE_NUMBER.fullmatch(hand.id) else _string(hand.id)}\n"
    if hand.time is not None:
        text += _time_lines(hand.time)
    if hand.unit != "chips":
        key = "currency" if _CURRENCY_CODE.fullmatch(hand.unit) else "_unit"
        text += f"{key} = {_string(hand.unit)}\n"
    text += f"actions = {actions!r}\n"
    if hand.finishing_stacks is not None:
        text += f"finishing_stacks = {_stacks(hand.finishing_stacks, hand.decimals)}\n"
    if reasons:
        text += f"_reasons = [{', '.join(reasons)}]\n"
    return text


def _without_posts(hand: Hand) -> Setup:
    """The setup without the blinds of newcomers, which PHH has no field for.

    Such a post is part of its player's first call or raise. One who folds instead has paid it as
    an ante, so the stacks come out the same. One who never moves keeps it as a blind.
    """
    setup, first = hand.setup, hand.setup.first_to_act[0]
    if len(setup.blinds) == 2 or first == 0 or not any(setup.blinds[first:]):
        return setup
    antes, blinds = list(setup.antes), list(setup.blinds)
    for seat in range(first, len(blinds)):
        moves = (e.kind for e in hand.events if e.seat == seat and e.kind in DECISIONS)
        move = next(moves, None)
        if move == "fold":
            antes[seat] += blinds[seat]
        if move:
            blinds[seat] = 0
    live_antes = setup.live_antes and tuple(antes) == setup.antes
    return replace(setup, antes=tuple(antes), blinds=tuple(blinds), live_antes=live_antes)


def _actions(hand: Hand) -> tuple[list[str], list[str]]:
    """The actions, and the `_reasons` entry of each that has one."""
    actions, reasons = [], []
    dealt = 0  # streets of the board
    for event in hand.events:
        kind, player = event.kind, event.seat + 1
        if kind in _VERBS or kind == "raise" or kind == "bet":
            if event.street > dealt and kind != "muck":  # the record does not know these cards
                unknown = BOARD_CARDS[event.street] - BOARD_CARDS[dealt]
                actions.append(f"d db {UNKNOWN_CARD * unknown}")
                dealt = event.street
            verb = _VERBS.get(kind) or f"cbr {_amount(event.to, hand.decimals)}"
            actions.append(f"p{player} {verb}")
            if event.label or event.detail:
                reasons.append(f"[{len(actions)}, {_string(event.label)}, {_string(event.detail)}]")
        elif kind == "hole" or kind == "board" or kind == "show":
            cards = "".join([_CARD_NAMES[card] for card in event.cards])
            if kind == "hole":
                actions.append(f"d dh p{player} {cards or UNKNOWN_CARD * 2}")
            elif kind == "show":
                actions.append(f"p{player} sm {cards}")
            else:
                actions.append(f"d db {cards}")
                dealt = event.street
    return actions, reasons


@lru_cache(maxsize=256)
def _setup_lines(setup: Setup, decimals: int) -> tuple[str, str]:
    """The standard fields of a setup, and its `_rules` line if they do not say it all."""
    antes, blinds = setup.antes, setup.blinds
    if len(blinds) == 2:
        antes, blinds = antes[::-1], blinds[::-1]
    variant, bets = ("FT", setup.bets[1:3]) if setup.betting == "limit" else ("NT", setup.bets[1:2])
    fields: Fields = {
        "variant": variant,
        "ante_trimming_status": setup.live_antes,
        "antes": [from_chips(ante, decimals) for ante in antes],
        "blinds_or_straddles": [from_chips(blind, decimals) for blind in blinds],
    }
    fields.update(zip(BET_FIELDS[variant], (from_chips(b, decimals) for b in bets), strict=True))
    lines = "".join(f"{key} = {_value(value)}\n" for key, value in fields.items())
    lines += f"starting_stacks = {_stacks(setup.stacks, decimals)}\n"
    standard = standard_setup(setup.stacks, antes, blinds, bets, setup.live_antes)
    rules = extra_rules(setup, standard, decimals)
    return lines, f"_rules = {_value(rules)}\n" if rules else ""


@lru_cache(maxsize=256)
def _players_line(players: tuple[str, ...]) -> str:
    return f"players = {_value(players)}\n"


def _time_lines(when: datetime) -> str:
    zone = ""
    if isinstance(when.tzinfo, ZoneInfo) and when.tzinfo.key:
        zone = f"time_zone = {_string(when.tzinfo.key)}\n"
    elif when.tzinfo is not None:
        when, zone = when.astimezone(UTC), 'time_zone = "UTC"\n'
    return (
        f"year = {when.year}\nmonth = {when.month}\nday = {when.day}\ntime = {when.time()}\n{zone}"
    )


def _amount(chips: int, decimals: int) -> str:
    return f"{from_chips(chips, decimals):f}" if decimals else str(chips)


def _stacks(stacks: Iterable[int], decimals: int) -> str:
    return f"[{', '.join(['inf' if is_unlimited(s) else _amount(s, decimals) for s in stacks])}]"


def _value(value: object) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {_value(item)}' for key, item in value.items())}}}"
    return f"{value:f}" if isinstance(value, Decimal) else str(value).lower()


def _string(text: str) -> str:
    """A TOML string on one line, with escapes for whatever is not printable."""
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if not text.isprintable():
        text = _SURROGATE.sub("\ufffd", text)
        text = "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in text)
    return f'"{text}"'


def format_phhs(texts: Iterable[str], first: int = 1) -> str:
    """Hands, each as `format_phh` gave it, as sections of a .phhs file numbered from `first`."""
    return "".join(f"[{number}]\n{text}\n" for number, text in enumerate(texts, start=first))


class PhhsWriter:
    """Writes hands to a .phhs file as they come. An old file stays until the writer is closed."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = writable(path, (".phhs",))
        self._file = GrowingFile(self.path)
        self._hands = 0

    def write(self, texts: Iterable[str]) -> None:
        """Add these hands, each as `format_phh` gave it, and flush them."""
        if hands := list(texts):
            self._file.write(format_phhs(hands, first=self._hands + 1))
            self._hands += len(hands)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

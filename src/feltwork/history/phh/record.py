"""`_record` and `_events`: a whole hand, for when its actions do not replay to the same hand."""

from dataclasses import asdict
from dataclasses import fields as dataclass_fields
from datetime import datetime
from typing import Any, get_args

from feltwork.cards.card import Cards, format_cards, parse_cards
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, DEALER, STREETS, Event, Kind
from feltwork.games.hand import Hand, Pot
from feltwork.games.setup import MAX_SEATS, NO_CAP, UNLIMITED, Setup
from feltwork.history.amounts import MAX_DECIMALS
from feltwork.history.phh.setup import CHOICES
from feltwork.history.phh.toml import FieldError, Fields
from feltwork.text import quote

RECORD_VERSION = 1
MAX_CHIPS = MAX_SEATS * UNLIMITED

_KINDS = frozenset(kind for literal in get_args(Kind) for kind in get_args(literal))
_EVENT_DEFAULTS = (0, 0, False, "", "", "")  # amount, to, all_in, cards, label, detail
_FIXED_ITEMS = 3  # kind, street, player


def record_fields(hand: Hand) -> tuple[Fields, list[list[object]]]:
    """`_record` and `_events`. Amounts are whole numbers, and players count from 1."""
    record: Fields = {"version": RECORD_VERSION, "decimals": hand.decimals, "rake": hand.rake}
    record |= asdict(hand.setup)
    record["first_to_act"] = _players(hand.setup.first_to_act)
    for key in ("holes", "shown", "boards"):
        record[key] = list(map(format_cards, getattr(hand, key)))
    record["pots"] = [[p.amount, _players(p.seats), _players(p.winners)] for p in hand.pots]
    if hand.finishing_stacks is not None:
        record["finishing_stacks"] = hand.finishing_stacks
    events = []
    for e in hand.events:
        items: list[object] = [e.kind, int(e.street), e.seat + 1, e.amount, e.to, e.all_in]
        items += [format_cards(e.cards), e.label, e.detail]
        while len(items) > _FIXED_ITEMS and not items[-1]:
            items.pop()
        events.append(items)
    return record, events


def read_record(
    fields: Fields, players: tuple[str, ...], site: str, id: str, time: datetime | None, unit: str
) -> Hand:
    record, seats = fields["_record"], len(players)
    if record["version"] > RECORD_VERSION:
        raise FieldError(
            f"_record has version {quote(record['version'])}, and this release reads up to "
            f"{RECORD_VERSION}. Update feltwork to read this hand.",
            "_record",
        )
    if "_events" not in fields:
        raise FieldError("The field _events is missing; the hand may be cut off.")
    key = "_events"
    try:
        events = tuple(_event(_list(items), players) for items in _list(fields[key]))
        key = "_record"
        finishing = record.get("finishing_stacks")
        hand = Hand(
            players=players,
            setup=_setup(record, seats),
            holes=tuple(_cards(text, 0, 1, 2) for text in _list(record["holes"], seats)),
            shown=tuple(_cards(text, 0, 1, 2) for text in _list(record["shown"], seats)),
            boards=tuple(_cards(text, *BOARD_CARDS) for text in _list(record["boards"])),
            events=events,
            pots=tuple(_pot(pot, seats) for pot in _list(record["pots"])),
            finishing_stacks=None if finishing is None else _numbers(finishing, seats),
            rake=_number(record["rake"], -MAX_CHIPS),
            site=site,
            id=id,
            time=time,
            unit=unit,
            decimals=_number(record["decimals"], 0, MAX_DECIMALS),
        )
    except KeyError as error:
        raise FieldError(f"_record lacks {error}.", key) from None
    except InputError as error:
        raise FieldError(f"In {key}, {error}", key) from None
    if not (hand.boards and events):
        raise FieldError("_record has no board or no events.", key)
    if hand.nets is not None and sum(hand.nets) != -hand.rake:
        raise FieldError("In _record, the chips do not balance.", key)
    return hand


def has_record(fields: Fields) -> bool:
    """A `_record` with no version is another program's."""
    record = fields.get("_record")
    return isinstance(record, dict) and type(record.get("version")) is int and "rake" in record


def _players(seats: tuple[int, ...]) -> list[int]:
    return [seat + 1 for seat in seats]


def _check(fits: object, value: object) -> None:
    if not fits:
        raise InputError(f"{quote(value)} is out of place.")


def _list(value: Any, length: int | None = None) -> list[Any]:
    _check(isinstance(value, list) and length in (None, len(value)), value)
    return list(value)


def _number(value: Any, low: int = 0, high: int = MAX_CHIPS) -> int:
    _check(type(value) is int and low <= value <= high, value)
    return int(value)


def _numbers(values: object, length: int, low: int = 0) -> tuple[int, ...]:
    return tuple(_number(value, low) for value in _list(values, length))


def _seats(values: object, seats: int, length: int | None = None) -> tuple[int, ...]:
    return tuple(_number(player, 1, seats) - 1 for player in _list(values, length))


def _cards(text: Any, *lengths: int) -> Cards:
    _check(isinstance(text, str), text)
    cards = parse_cards(text)
    _check(len(cards) in lengths, text)
    return cards


def _pot(items: object, seats: int) -> Pot:
    amount, among, winners = _list(items, 3)
    return Pot(_number(amount), _seats(among, seats), _seats(winners, seats))


def _setup(record: Fields, seats: int) -> Setup:
    given = {field.name: record[field.name] for field in dataclass_fields(Setup)}
    for key, choices in (*CHOICES.items(), ("live_antes", (True, False))):
        _check(isinstance(given[key], str | bool) and given[key] in choices, given[key])
    given.update(
        {key: _numbers(given[key], seats) for key in ("stacks", "antes", "blinds")},
        big_blind=_number(given["big_blind"], 1),
        bring_in=_number(given["bring_in"]),
        bets=_numbers(given["bets"], len(STREETS)),
        caps=_numbers(given["caps"], len(STREETS), NO_CAP),
        first_to_act=_seats(given["first_to_act"], seats, len(STREETS)),
    )
    return Setup(**given)


def _event(items: list[Any], players: tuple[str, ...]) -> Event:
    _check(0 <= len(items) - _FIXED_ITEMS <= len(_EVENT_DEFAULTS), items)
    whole: list[Any] = [*items, *_EVENT_DEFAULTS[len(items) - _FIXED_ITEMS :]]
    kind, street, player, amount, to, all_in, cards, label, detail = whole
    texts = all(isinstance(text, str) for text in (kind, label, detail))
    _check(texts and kind in _KINDS and isinstance(all_in, bool), items)
    seat = _number(player, 0, len(players)) - 1
    _check((seat == DEALER) == (kind in ("board", "rerun", "drop")), items)
    return Event(
        kind,
        STREETS[_number(street, 0, len(STREETS) - 1)],
        seat,
        "" if seat == DEALER else players[seat],
        _number(amount),
        _number(to),
        all_in,
        _cards(cards, *range(BOARD_CARDS[-1] + 1)),
        label,
        detail,
    )

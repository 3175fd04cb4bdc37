"""A hand as the store keeps it, and the fingerprint by which it is known again.

Both are part of the file's format: a change to either needs a new version.
"""

import zlib
from collections.abc import Callable
from dataclasses import fields
from datetime import UTC, datetime
from functools import lru_cache, partial
from hashlib import blake2b
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

import msgpack

from feltwork.cards.card import DECK, Cards
from feltwork.games.event import STREETS, Event
from feltwork.games.hand import Hand, Pot
from feltwork.games.setup import Setup

PACKING_VERSION = 1
FINGERPRINT_BYTES = 16
CHECKSUM_BYTES = 4

# A kind is stored as its place in this list, or by name if it has none.
_KINDS = "fold check call bet raise ante blind hole board return show muck win dead rerun cashout"
_CODES = {kind: code for code, kind in enumerate(_KINDS.split())}
_NAMES = dict(enumerate(_CODES))
_SETUP_FIELDS = tuple(field.name for field in fields(Setup))
_setup_values = attrgetter(*_SETUP_FIELDS)
_event: Callable[[tuple[object, ...]], Event] = partial(tuple.__new__, Event)


def pack(hand: Hand) -> tuple[bytes, bytes]:
    """The record (a version byte, MessagePack and a CRC-32), and the fingerprint."""
    encode = msgpack.Packer(unicode_errors="surrogatepass").pack
    columns = zip(*hand.events, strict=True)
    kinds, streets, seats, _, amounts, totals, all_ins, cards, labels, details = columns
    codes = list(map(_CODES.get, kinds, kinds))
    head = (hand.site, hand.id, hand.unit, hand.decimals, hand.players, hand.boards)
    play = encode((head, codes, seats, amounts, hand.finishing_stacks))
    rest = (
        _setup_values(hand.setup),
        (bytes(streets), totals, bytes(all_ins), cards),
        (labels, details) if any(labels) or any(details) else None,
        (hand.holes, hand.shown, [(pot.amount, pot.seats, pot.winners) for pot in hand.pots]),
        (hand.rake, hand.time and hand.time.isoformat(), _zone_name(hand.time)),
    )
    # 0x92 opens a MessagePack array of two, so that `play` is packed only once.
    record = b"%c\x92%b%b" % (PACKING_VERSION, play, encode(rest))
    # Site, number and time pin a hand down, whoever's holes the file knows. Else the holes help.
    holes = () if hand.site and hand.id and hand.time else hand.holes
    mark = encode((hand.time and seconds(hand.time), hand.setup.stacks, holes))
    fingerprint = blake2b(play + mark, digest_size=FINGERPRINT_BYTES).digest()
    return record + zlib.crc32(record).to_bytes(CHECKSUM_BYTES), fingerprint


def unpack(record: bytes) -> Hand:
    """Raises ValueError for a record that `pack` did not make."""
    body, checksum = record[:-CHECKSUM_BYTES], record[-CHECKSUM_BYTES:]
    if not body or body[0] != PACKING_VERSION or zlib.crc32(body) != int.from_bytes(checksum):
        raise ValueError("a hand fails its checksum")
    play, rest = msgpack.unpackb(body[1:], use_list=False, unicode_errors="surrogatepass")
    (site, number, unit, decimals, players, boards), codes, seats, amounts, finishing = play
    setup, (streets, totals, all_ins, cards), reasons, (holes, shown, pots), about = rest
    rake, time, zone = about
    columns = (
        map(_NAMES.get, codes, codes),
        map(STREETS.__getitem__, streets),
        seats,
        map((*players, "").__getitem__, seats),  # the dealer's seat is -1
        amounts,
        totals,
        map(bool, all_ins),
        map(_cards, cards),
        *(reasons or [("",) * len(codes)] * 2),
    )
    return Hand(
        players=players,
        setup=_setup(setup),
        holes=tuple(map(_cards, holes)),
        shown=tuple(map(_cards, shown)),
        boards=tuple(map(_cards, boards)),
        events=tuple(map(_event, zip(*columns, strict=True))),
        pots=tuple([Pot(*pot) for pot in pots]),
        finishing_stacks=finishing,
        rake=rake,
        site=site,
        id=number,
        time=time and _time(time, zone),
        unit=unit,
        decimals=decimals,
    )


def packed_text(text: str) -> bytes:
    """The bytes that stand for `text` in a record, so that SQL can search for them."""
    return bytes(msgpack.packb(text, unicode_errors="surrogatepass"))


def seconds(time: datetime) -> int:
    """Since 1970. A time with no zone is taken for UTC, so that every machine agrees."""
    return int((time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp())


def _zone_name(time: datetime | None) -> str | None:
    return time.tzinfo.key if time and isinstance(time.tzinfo, ZoneInfo) else None


def _time(text: str, zone: str | None) -> datetime:
    time = datetime.fromisoformat(text)
    try:
        return time.astimezone(ZoneInfo(zone)) if zone else time
    except (KeyError, OverflowError):  # this machine lacks the zone; the offset still holds
        return time


@lru_cache(maxsize=8192)
def _cards(numbers: tuple[int, ...]) -> Cards:
    return tuple(map(DECK.__getitem__, numbers))


@lru_cache(maxsize=256)
def _setup(values: tuple[Any, ...]) -> Setup:
    return Setup(**dict(zip(_SETUP_FIELDS, values, strict=False)))

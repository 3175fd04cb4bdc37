"""What sittings come to, as bytes for a file or another machine. Reading them runs no code."""

import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from inspect import signature
from typing import Any

import msgpack
import numpy as np
from numpy.typing import NDArray

from feltwork.cards.card import DECK
from feltwork.games.event import Event, Street
from feltwork.games.hand import Hand, Pot
from feltwork.games.setup import Setup

_TUPLE, _RECORD, _INTEGERS, _FLOATS, _VALUE = range(5)
_TEXT = "surrogatepass"  # a file's name may hold halves of characters
_RECORDS: dict[str, type] = {}
_STORED_NAMES: dict[type, str] = {}
# Types that MessagePack lacks, by name: what makes one plain, and what makes it again.
_VALUES: dict[str, tuple[Callable[[Any], object], Callable[[Any], object]]] = {
    "set": (sorted, set),
    "Counter": (dict, Counter),
    "datetime": (datetime.isoformat, datetime.fromisoformat),
    "Card": (int, DECK.__getitem__),
    "Street": (int, Street),
}


def portable(*records: type, **by_stored_name: type) -> None:
    """Let these dataclasses and named tuples through. Reading makes no other class.

    Saved runs hold the names of classes and fields. So a class that was renamed is given under
    its first name, and a field that was renamed has that name as `stored_as` in its metadata.
    """
    for name, record in ({record.__name__: record for record in records} | by_stored_name).items():
        _RECORDS[name], _STORED_NAMES[record] = record, name


portable(Hand, Pot, Event, Setup)


@cache
def _stored_fields(record: type) -> dict[str, str]:
    """Each field's name, by the name that it is stored under."""
    if not is_dataclass(record):
        return {name: name for name in signature(record).parameters}
    return {f.metadata.get("stored_as", f.name): f.name for f in fields(record)}


def encode(value: object, without: str = "") -> bytes:
    """`without` is cut from each text field of a record."""

    def extension(item: Any) -> object:
        if isinstance(item, np.generic):
            return item.item()
        if isinstance(item, np.ndarray):
            return _encode_array(item)
        if type(item) is tuple:
            return msgpack.ExtType(_TUPLE, encode(list(item), without))
        record: type = type(item)
        if (kind := record.__name__) in _VALUES:
            return msgpack.ExtType(_VALUE, encode([kind, _VALUES[kind][0](item)], without))
        if not (name := _STORED_NAMES.get(record)):
            raise TypeError(f"{kind} is not portable.")
        values = {key: getattr(item, field) for key, field in _stored_fields(record).items()}
        values |= {k: v.replace(without, "") for k, v in values.items() if isinstance(v, str)}
        return msgpack.ExtType(_RECORD, encode([name, values], without))

    return bytes(msgpack.packb(value, default=extension, strict_types=True, unicode_errors=_TEXT))


def decode(data: bytes) -> Any:
    """Raises ValueError for anything that `encode` did not make."""
    try:
        return msgpack.unpackb(
            data, ext_hook=_decode_extension, strict_map_key=False, unicode_errors=_TEXT
        )
    except (TypeError, KeyError, IndexError, RecursionError, zlib.error) as error:
        raise ValueError(f"unreadable data ({error!r})") from None


def _encode_array(array: NDArray[Any]) -> object:
    head: list[object] = [array.dtype.str, list(array.shape)]
    if array.dtype.kind != "f":
        largest = int(np.abs(array).max(initial=0))
        small = array.astype(np.min_scalar_type(-largest - 1))
        parts = [small.dtype.str, zlib.compress(small.tobytes(), 1)]
        return msgpack.ExtType(_INTEGERS, encode(head + parts))
    # Luck is mostly zeros, and leaving them out is many times quicker than compressing it.
    flat = array.ravel()
    mask = flat != 0
    parts = [np.packbits(mask).tobytes(), flat.compress(mask).tobytes()]
    return msgpack.ExtType(_FLOATS, encode(head + parts))


def _decode_extension(code: int, data: bytes) -> object:
    parts = decode(data)
    if code == _TUPLE:
        return tuple(parts)
    if code == _VALUE:
        return _VALUES[parts[0]][1](parts[1])
    if code == _RECORD:
        record = _RECORDS[parts[0]]
        return record(**{_stored_fields(record)[key]: value for key, value in parts[1].items()})
    kind, shape, layout, values = parts
    if code == _INTEGERS:
        return np.frombuffer(zlib.decompress(values), layout).astype(kind).reshape(shape)
    mask = np.unpackbits(np.frombuffer(layout, np.uint8))[: int(np.prod(shape))].view(bool)
    flat = np.zeros(len(mask), kind)
    flat[np.flatnonzero(mask)] = np.frombuffer(values, kind)
    return flat.reshape(shape)

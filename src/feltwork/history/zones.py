"""Time zones by the abbreviations that hand histories use."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

# These name a region, in summer as in winter: PokerStars writes CET all year.
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "BRT": "America/Sao_Paulo",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Athens",
    "MSK": "Europe/Moscow",
    "IST": "Asia/Kolkata",
    "AET": "Australia/Sydney",
    "UTC": "UTC",
    "GMT": "UTC",
}
_OFFSET_HOURS = {
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "BST": 1,
    "WEST": 1,
    "CEST": 2,
    "EEST": 3,
    "MSD": 4,
    "JST": 9,
    "AEST": 10,
    "AEDT": 11,
}
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?")


@lru_cache(maxsize=64)
def zone_named(name: str) -> tzinfo | None:
    """The zone with this IANA name, or None if this system does not know it."""
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, OSError, RecursionError):
        return None


def zone_abbreviated(abbreviation: str) -> tzinfo | None:
    """The zone that `ET`, `CEST` or `GMT+3` stands for, or None if it is unknown or ambiguous."""
    if abbreviation in _OFFSET_HOURS:
        return timezone(timedelta(hours=_OFFSET_HOURS[abbreviation]))
    if found := _OFFSET.fullmatch(abbreviation):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(offset if found[1] == "+" else -offset)
    return zone_named(_REGIONS.get(abbreviation, ""))

"""Time zones by the abbreviations that hand histories use."""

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


@lru_cache(maxsize=64)
def zone_named(name: str) -> tzinfo | None:
    """The zone with this IANA name, or None if this system does not know it."""
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, ValueError, OSError, RecursionError):
        return None


def zone_abbreviated(abbreviation: str) -> tzinfo | None:
    """The zone that `ET` or `CEST` stands for, or None for one that is unknown or ambiguous."""
    if abbreviation in _OFFSET_HOURS:
        return timezone(timedelta(hours=_OFFSET_HOURS[abbreviation]))
    return zone_named(_REGIONS.get(abbreviation, ""))

"""Cuts a text into the lines of each hand, and tells from its first line whose hand it is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from feltwork.errors import InputError

LINE_LIMIT_CHARS = 4_000
HAND_LIMIT_CHARS = 100_000

POKERSTARS, POKER888, ACPC = "PokerStars", "888poker", "ACPC"
CHAT = ' said, "'

_NUMBERED = "#Game No"  # 888poker and PartyPoker put this line above the one that names them
_STRAY = "stray"  # text outside any hand, such as a mail's header
_HEADLESS = "headless"
_SUMMARY = "tournament summary"
_TRANSLATED = "translated"
_FAULTS = {
    _NUMBERED: "The first lines of this hand are cut off or damaged.",
    _HEADLESS: "This hand lacks a first line that names PokerStars or 888poker.",
    _SUMMARY: "This is a tournament's summary, which holds no hands.",
    _TRANSLATED: "This PokerStars hand is not in English, or its first line is damaged.",
}
_FIRST_LINES = {
    POKERSTARS: r"PokerStars(?:\.\w+)? (?:Zoom |Home |Home Game )?(?:Hand|Game) #\d",
    _NUMBERED: r"#Game No ?:",
    "PartyPoker": r"\*{3,5} (?i:party ?poker )?Hand History [Ff]or Game",
    POKER888: r"\*{3,5} [\w. -]{1,40} Hand History for Game",  # each skin has its own name
    ACPC: r"(?<!MATCH)STATE:\d+:|SCORE:-?\d|# name/game/hands/seed ",
    "Full Tilt": r"Full ?Tilt ?Poker Game #\d",
    "Winamax": r"Winamax Poker - ",
    "GGPoker": r"(?:GG)?Poker Hand #[A-Z]{0,4}\d",
    "Ignition": r"(?:Ignition|Bovada|Bodog)(?:\.\w+)? Hand #",
    "Winning Poker Network": r"Game started at: \d|(?:Game )?Hand #\d+ - ",
    "iPoker": r"<session sessioncode=|<game gamecode=|GAME #\d{6}",
    "Unibet": r"Unibet Hand #|Game #\d+: Table ",
    "CoinPoker": r"CoinPoker Hand #",
    "OnGame": r"\*{5} History for hand ",
    "Absolute Poker": r"Stage #\w{6,}: ",
    "Everleaf": r"Everleaf Gaming Game #",
    _SUMMARY: r"PokerStars Tournament #\d|\*{5} [\w.]+ Tournament Summary",
    _TRANSLATED: r"(?=.{0,50}PokerStars)(?!Seat |#)[^:'\"]{1,70}\d{9}[^:]{0,20}: .*\d:\d\d",
}
_SITES = tuple(_FIRST_LINES)
_FIRST_LINE = re.compile("|".join(f"({pattern})" for pattern in _FIRST_LINES.values()))
# Where a file that does not end in a line break was joined to the next.
_JOINED = re.compile(
    "|".join(_FIRST_LINES[site] for site in _SITES[: _SITES.index("Winamax") + 1]).replace(
        r"\*{3,5}", r"\*{5}"
    )
)
_JOIN_HINT = re.compile(r"#|Hand History|STATE:|Winamax")
_LANDMARK = re.compile(
    r"(?P<end>\*{2,3} summary \*{2,3}$)"
    r"|\*\*\* (?:hole cards|flop|turn|river) \*\*\*|\*\* dealing "
    r"|(?:table '.*)?seat #?\d+ is the button$",
    re.IGNORECASE,
)
# Byte order marks and what ends or pads a file go; a web page's no-break spaces become plain.
_PLAIN = str.maketrans("\xa0\u202f", "  ", "\ufeff\x1a\x00")


@dataclass(slots=True)
class HandText:
    """The lines of one hand that are not blank, stripped, each with its number."""

    site: str
    start: int
    lines: list[tuple[int, str]] = field(default_factory=list)
    chars: int = 0
    long_line: bool = False
    ended: bool = False  # its summary has begun
    closed: bool = False  # a blank line follows its last, so it was not cut off there

    def check(self) -> None:
        """Refuse a text that no reader can take."""
        if self.site not in (POKERSTARS, POKER888, ACPC):
            other = f"This hand is from {self.site}; only PokerStars and 888poker are read."
            raise InputError(_FAULTS.get(self.site, other))
        if self.long_line:
            raise InputError(f"This hand has a line of over {LINE_LIMIT_CHARS:,} characters.")
        if self.chars > HAND_LIMIT_CHARS:
            raise InputError(f"This hand has over {HAND_LIMIT_CHARS:,} characters.")


def hand_texts(lines: Iterable[str]) -> Iterator[HandText]:
    """Cut at each first line of a hand, so that no fault spreads past its own hand."""
    hand_text = HandText(_STRAY, 1)
    for number, line in _clean(lines):
        if not line:
            hand_text.closed = True
            continue
        site = None
        if first := _FIRST_LINE.match(line):
            site = _SITES[(first.lastindex or 0) - 1]
            if hand_text.site == _NUMBERED and len(hand_text.lines) == 1 and line[0] == "*":
                hand_text, site = HandText(site, hand_text.start), None
        elif landmark := _LANDMARK.match(line):
            if hand_text.site in (_STRAY, ACPC) or hand_text.ended:
                yield from _unless_stray(hand_text)
                hand_text = HandText(_HEADLESS, number)
            hand_text.ended = landmark["end"] is not None
        if site or hand_text.site == ACPC:  # each line of a log stands alone
            yield from _unless_stray(hand_text)
            hand_text = HandText(site or ACPC, number)
        hand_text.closed = False
        hand_text.chars += len(line) + 1
        hand_text.long_line |= len(line) > LINE_LIMIT_CHARS
        if hand_text.chars <= HAND_LIMIT_CHARS:
            hand_text.lines.append((number, line))
    yield from _unless_stray(hand_text)


def _unless_stray(hand_text: HandText) -> tuple[HandText, ...]:
    return () if hand_text.site == _STRAY else (hand_text,)


def _clean(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Stripped lines with their numbers. Of an overlong line, only enough to tell that it is."""
    for number, line in enumerate(lines, 1):
        line = line.strip()[: LINE_LIMIT_CHARS + 1]
        if not line.isprintable():
            line = line.translate(_PLAIN).strip()
        joined = _JOIN_HINT.search(line, 1) and _JOINED.search(line, 1)
        # A first line that is only quoted, in chat or in a comment, starts no hand.
        quoted = joined and (CHAT in line or line[-1] in "'\"")
        if joined and not quoted and line[: joined.start()].strip("*# "):
            yield number, line[: joined.start()].strip()
            line = line[joined.start() :]
        yield number, line

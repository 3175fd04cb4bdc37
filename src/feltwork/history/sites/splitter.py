"""Cuts a text into the lines of each hand, and tells from its first line whose hand it is."""

import re
from collections.abc import Iterable, Iterator

from feltwork.history.site_names import ACPC
from feltwork.history.sites.hand_text import CHAT, HAND_LIMIT_CHARS, LINE_LIMIT_CHARS, HandText
from feltwork.history.sites.registry import HEADLESS, NUMBERED, SITES

_STRAY = "stray"  # text outside any hand, such as a mail's header
_SUMMARY, _LANDMARK = "summary", "landmark"  # lines that can only be inside a hand
_MARKS = [(site.name, pattern) for site in SITES for pattern in site.first_lines] + [
    (_SUMMARY, r"\*\*\*? ?(?i:summary) ?\*{2,3}$"),
    (_LANDMARK, r"\*\*(?i:\* (?:hole cards|flop|turn|river) \*\*\*| dealing )"),
    (_LANDMARK, r"[Ss](?i:eat \d+ is the button$)"),
    (_LANDMARK, r"(?i:(?:table:? '.*)?seat #\d+ is the button$)"),
]
_JOINED = re.compile("|".join(site.joined for site in SITES if site.joined))
# Byte order marks and what ends or pads a file go; a web page's no-break spaces become plain.
_PLAIN = str.maketrans("\xa0\u202f", "  ", "\ufeff\x1a\x00")


def _any_of(marks: list[tuple[str, str]]) -> tuple[re.Pattern[str], list[str]]:
    """One expression for all the `marks`, and the name of each by the number of its group."""
    # With the group last, `re` rejects most alternatives by their first character alone.
    pattern = re.compile("|".join(f"(?:{pattern})()" for _, pattern in marks))
    return pattern, ["", *(name for name, _ in marks)]


# Most lines have no number sign, and are spared the patterns that need one.
_ALL_MARKS = _any_of(_MARKS)
_MARKS_WITHOUT_SIGN = _any_of([mark for mark in _MARKS if "#" not in mark[1]])


def hand_texts(lines: Iterable[str]) -> Iterator[HandText]:
    """Cut `lines` at each first line of a hand, so that no fault spreads past its own hand."""
    text = HandText(_STRAY, 1)
    for number, line in _clean(lines):
        if not line:
            text.closed = True
            continue
        site = None
        marks, names = _ALL_MARKS if "#" in line else _MARKS_WITHOUT_SIGN
        if found := marks.match(line):
            mark = names[found.lastindex or 0]
            if mark in (_SUMMARY, _LANDMARK):
                if text.site in (_STRAY, ACPC) or text.ended:
                    yield from _unless_stray(text)
                    text = HandText(HEADLESS, number)
                text.ended = mark == _SUMMARY
            elif text.site == NUMBERED and len(text.lines) == 1 and line[0] == "*":
                text = HandText(mark, text.start)
            else:
                site = mark
        if site or text.site == ACPC:  # each line of a log stands alone
            yield from _unless_stray(text)
            text = HandText(site or ACPC, number)
        text.closed = False
        text.chars += len(line) + 1
        if len(line) > LINE_LIMIT_CHARS:
            text.long_line = True
        if text.chars <= HAND_LIMIT_CHARS:
            text.lines.append((number, line))
    yield from _unless_stray(text)


def _unless_stray(text: HandText) -> tuple[HandText, ...]:
    return () if text.site == _STRAY else (text,)


def _clean(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Stripped lines with their numbers. Of an overlong line, only enough to tell that it is."""
    for number, line in enumerate(lines, 1):
        line = line.strip()[: LINE_LIMIT_CHARS + 1]
        if not line.isprintable():
            line = line.translate(_PLAIN).strip()
        # A file that does not end in a line break may have been joined to the next.
        if "#" in line or "Hand History" in line or "STATE:" in line or "Winamax" in line:
            joined = _JOINED.search(line, 1)
            # A first line that is only quoted, in chat or in a comment, starts no hand.
            quoted = CHAT in line or line[-1] in "'\""
            if joined and not quoted and line[: joined.start()].strip("*# "):
                yield number, line[: joined.start()].strip()
                line = line[joined.start() :]
        yield number, line

"""Reads the hand histories of PokerStars and 888poker, and ACPC logs."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from feltwork.errors import InputError
from feltwork.games.hand import Hand
from feltwork.history.sites import acpc_log, poker888, pokerstars
from feltwork.history.sites.draft import LineError
from feltwork.history.sites.record import record
from feltwork.history.sites.splitter import ACPC, POKER888, POKERSTARS, HandText, hand_texts
from feltwork.history.skipped import Skipped

_READERS = {POKERSTARS: pokerstars.read, POKER888: poker888.read}


def recognise(head: str) -> bool:
    """Whether a text that starts like this is an ACPC log or any poker site's history."""
    lines = head.replace("\r", "\n").split("\n")
    return next(hand_texts(lines), None) is not None


def read_site(lines: Iterable[str], file: str) -> Iterator[Hand | Skipped]:
    """Each hand of a text in turn, or why it was skipped. `file` names the text in a skip."""
    empty = True
    for is_log, run in groupby(hand_texts(lines), lambda hand_text: hand_text.site == ACPC):
        for item in acpc_log.read(run, file) if is_log else (_read(p, file) for p in run):
            empty = False
            yield item
    if empty:
        yield Skipped(file=file, line=1, reason="This file holds no hands.")


def _read(hand_text: HandText, file: str) -> Hand | Skipped:
    try:
        hand_text.check()
        return record(_READERS[hand_text.site](hand_text))
    except InputError as error:
        line = error.line if isinstance(error, LineError) else hand_text.start
        return Skipped(file=file, line=line, reason=str(error))

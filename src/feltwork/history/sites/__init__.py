"""Reads the hand histories of poker sites, and ACPC logs.

`splitter` cuts a text into hands, the site's reader in `registry` turns each into a `Draft`, and
`record` follows its chips and makes the `Hand`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice

from feltwork.errors import InputError
from feltwork.games.hand import Hand
from feltwork.games.setup import Setup
from feltwork.history.site_names import ACPC
from feltwork.history.sites import acpc_log
from feltwork.history.sites.draft import Draft, LineError
from feltwork.history.sites.hand_text import HandText
from feltwork.history.sites.record import Recorder
from feltwork.history.sites.registry import BY_NAME, why_unread
from feltwork.history.sites.splitter import hand_texts
from feltwork.history.skipped import Skipped

LOOK_AHEAD_HANDS = 200  # for one that tells how its file counts an uncalled bet


def recognise(head: str) -> bool:
    """Whether a text that starts with `head` is an ACPC log or any poker site's history."""
    lines = head.replace("\r", "\n").split("\n")
    return next(hand_texts(lines), None) is not None


def read_site(
    lines: Iterable[str],
    file: str,
    game: Setup | None = None,
    note: Callable[[str], None] | None = None,
) -> Iterator[Hand | Skipped]:
    """Each hand of a text in turn, or why it was skipped.

    `file` names the text in a skip. `game` gives the rules of ACPC logs that do not state them,
    and `note` is told of each log that was only partly read.
    """
    empty = True
    for is_log, texts in groupby(hand_texts(lines), lambda text: text.site == ACPC):
        for item in acpc_log.read(texts, file, game, note) if is_log else _read_hands(texts, file):
            empty = False
            yield item
    if empty:
        yield Skipped(file=file, line=1, reason="This file holds no hands.")


def _read_hands(texts: Iterator[HandText], file: str) -> Iterator[Hand | Skipped]:
    """Where a hand could count its uncalled bet either way, the file's other hands decide."""
    lead: Counter[object] = Counter()  # of the hands that count it as collected, over the others
    while some := [(text, _follow(text, file)) for text in islice(texts, LOOK_AHEAD_HANDS)]:
        for _, hand in some:
            if isinstance(hand, Recorder) and hand.proves_uncalled_collected is not None:
                lead[_era(hand.draft)] += 1 if hand.proves_uncalled_collected else -1
        for text, hand in some:
            if isinstance(hand, Skipped):
                yield hand
                continue
            votes = lead[_era(hand.draft)]
            try:
                yield hand.finish(votes > 0 if votes else hand.draft.uncalled_collected)
            except InputError as error:
                yield _skip(hand.draft.blame(error), text, file)


def _era(draft: Draft) -> object:
    """Hands that agree in this were written alike, even in a file that joins several."""
    return draft.site, draft.unit, draft.time and draft.time.year


def _follow(text: HandText, file: str) -> Recorder | Skipped:
    site, draft = BY_NAME[text.site], None
    try:
        if site.read is None:
            raise InputError(why_unread(site))
        text.check_size()
        draft = site.read(text)
        return Recorder(draft)
    except InputError as error:
        return _skip(draft.blame(error) if draft else error, text, file)


def _skip(error: InputError, text: HandText, file: str) -> Skipped:
    line = error.line if isinstance(error, LineError) else text.start
    return Skipped(file=file, line=line, reason=str(error))

"""Adds hands to each player's running counts and list of hands, or takes them out again."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from decimal import Context, Decimal
from functools import reduce
from operator import neg, sub
from typing import Any

from feltwork.games.hand import Hand
from feltwork.history.amounts import from_chips
from feltwork.history.site_names import aliases, is_nameless
from feltwork.stats.counts import COUNTED, Counts, count_hand, positions, total, values

EVERYONE = 0  # in `counts`, the player that stands for all of a site's players together

_EXACT = Context(prec=60)
_SURROGATE = re.compile("[\ud800-\udfff]")
_ADD_COUNTS = (
    f"INSERT INTO counts (player, site, unit, position, net, {', '.join(COUNTED)}) "
    f"VALUES (?, ?, ?, ?, ?{', ?' * len(COUNTED)}) "
    "ON CONFLICT (player, site, unit, position) DO UPDATE SET net = exact_sum(net, excluded.net)"
) + "".join(f", {name} = {name} + excluded.{name}" for name in COUNTED)


def exact_sum(*amounts: str | int | Decimal) -> Decimal:
    """The sum, which no decimal context rounds."""
    return reduce(_EXACT.add, map(Decimal, amounts), Decimal(0))


def sql_text(text: str) -> str:
    """`text` without the halves of characters that a file's name can hold and UTF-8 cannot."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def listed_names(hand: Hand, number: int) -> tuple[str | None, ...]:
    """By seat, the name that the store lists each player under, for its hand of this `number`.

    A player without a name is listed apart from every other. A site's alias is not listed.
    """
    made_up = aliases(hand.site, hand.players)
    if not made_up and not any(map(is_nameless, hand.players)):
        return hand.players
    names: list[str | None] = []
    for seat, name in enumerate(hand.players):
        if is_nameless(name):
            names.append(f"(anonymous p{seat + 1} of hand {number})")
        else:
            names.append(None if name in made_up else name)
    return tuple(names)


class _Line(Counts):
    """What some hands add for one player in one position."""

    __slots__ = ("net", "player")

    def __init__(self, player: int | None) -> None:
        super().__init__()
        self.player, self.net = player, 0


class _Lines(dict[tuple[str | None, str], _Line]):
    """The lines of one site and unit, by listed name and position."""

    def __init__(self, db: sqlite3.Connection, site: str) -> None:
        self._db, self._site = db, site
        self._ids: dict[str | None, int | None] = {None: None}

    def __missing__(self, key: tuple[str | None, str]) -> _Line:
        name = key[0]
        if name not in self._ids:
            player = (sql_text(name or ""), self._site)
            self._db.execute("INSERT OR IGNORE INTO players (name, site) VALUES (?, ?)", player)
            found = self._db.execute("SELECT id FROM players WHERE name = ? AND site = ?", player)
            self._ids[name] = found.fetchone()[0]
        line = self[key] = _Line(self._ids[name])
        return line


class Tally:
    """Counts hands in memory, to be written at once within the caller's transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._groups: dict[tuple[str, str, int], _Lines] = {}  # by site, unit and decimals
        self._seats: list[tuple[int, int, int]] = []

    def count(self, hand: Hand, number: int, played: int) -> None:
        """Count the store's hand of this `number`, which was `played` at that second."""
        if (key := (hand.site, hand.unit, hand.decimals)) not in self._groups:
            self._groups[key] = _Lines(self._db, sql_text(hand.site))
        places = zip(listed_names(hand, number), positions(hand), strict=True)
        lines = list(map(self._groups[key].__getitem__, places))
        count_hand(hand, lines)
        nets = map(sub, hand.finishing_stacks or (), hand.setup.stacks)
        for line, net in zip(lines, nets, strict=True):
            line.net += net
            if line.player is not None:
                self._seats.append((line.player, played, number))

    def players(self) -> set[int]:
        """The ids of those who were counted."""
        return {player for player, _, _ in self._seats}

    def add(self) -> None:
        """Add what was counted to the store."""
        self._db.executemany("INSERT OR IGNORE INTO seats VALUES (?, ?, ?)", self._seats)
        self._db.executemany(_ADD_COUNTS, self._rows())

    def subtract(self) -> None:
        """Take what was counted out of the store."""
        rows = [(*row[:4], str(-Decimal(row[4])), *map(neg, row[5:])) for row in self._rows()]
        unseat = "DELETE FROM seats WHERE player = ? AND played = ? AND hand = ?"
        self._db.executemany(unseat, self._seats)
        self._db.executemany(_ADD_COUNTS, rows)
        emptied = "DELETE FROM counts WHERE player = ? AND hands = 0"
        self._db.executemany(emptied, {row[:1] for row in rows})

    def _rows(self) -> Iterable[tuple[Any, ...]]:
        for (site, unit, decimals), lines in self._groups.items():
            group = (sql_text(site), sql_text(unit))
            by_position = defaultdict(list)
            for (_, position), line in lines.items():
                by_position[position].append(line)
                if line.player is not None:
                    net = str(from_chips(line.net, decimals))
                    yield line.player, *group, position, net, *values(line)
            for position, all_lines in by_position.items():
                net = str(from_chips(sum(line.net for line in all_lines), decimals))
                yield EVERYONE, *group, position, net, *values(total(all_lines))

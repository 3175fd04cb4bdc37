"""What the store's running counts say about each player."""

import sys
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from feltwork.checks import whole
from feltwork.games.hand import Hand
from feltwork.history.amounts import Amount
from feltwork.results import Reported
from feltwork.stats.counts import COUNTED, POSITIONS, Counts, count_hand, positions, total
from feltwork.stats.tendencies import Difference, Stats, differences, stats_of, style
from feltwork.store.database import Location
from feltwork.store.store import Store, open_existing
from feltwork.store.tally import EVERYONE, exact_sum, listed_names, sql_text

ALL_IN_NET_DECIMALS = 2
RECENT_HANDS = 1_000  # at most, and at most a third of all
MIN_RECENT_HANDS = 50
RECENT_SEARCH_HANDS = 5_000  # of a player in several units, to find the recent ones of each


@dataclass(frozen=True, kw_only=True)
class GroupStats(Stats):
    """The play of a player, or of all players, on one site and in one unit.

    `net` is exact, and after rake. `all_in_net` is the net with each all-in before the river paid
    at the player's equity.
    """

    site: str
    unit: str
    net: Amount
    all_in_net: float = 0.0
    positions: dict[str, Stats]  # empty in a list of all players


@dataclass(frozen=True, kw_only=True)
class PlayerStats(GroupStats):
    """The fields after `style` are filled in only for a player who is asked for by name."""

    name: str
    style: str
    departures: tuple[Difference, ...] = ()
    recent: Stats | None = None
    earlier: Stats | None = None
    changes: tuple[Difference, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PlayersResult(Reported):
    """What `players` gives. `population` has all the players of each site and unit together."""

    _LISTED = "players"

    players: tuple[PlayerStats, ...]
    population: tuple[GroupStats, ...]


class Profile(NamedTuple):
    """One player in one unit."""

    player: PlayerStats
    everyone: GroupStats
    won: list[float]  # big blinds, in each of the latest hands


class _Seated(NamedTuple):
    hand: Hand
    seat: int  # of the player in question


@dataclass
class _Group:
    site: str
    unit: str
    net: Decimal
    counts: dict[str, Counts]

    def fields(self, by_position: bool) -> dict[str, Any]:
        places = [place for place in POSITIONS if by_position and place in self.counts]
        counts = total(self.counts.values())
        return {
            **stats_of(counts),
            "all_in_net": round(float(self.net) - counts.all_in_luck, ALL_IN_NET_DECIMALS),
            "site": self.site,
            "unit": self.unit,
            "net": int(self.net) if self.net.as_tuple().exponent == 0 else self.net,
            "positions": {place: Stats(**stats_of(self.counts[place])) for place in places},
        }


def players(
    name: str | None = None, *, db: Location = None, site: str | None = None, top: int | None = None
) -> PlayersResult:
    """How the players in the store `db` play, and what they win.

    There is an entry for each player, site and unit, those with the most hands first. `site` keeps
    one site, and `top` so many entries. With a `name`, that player is given in depth.
    """
    limit = -1 if top is None else whole("top", top, 1, sys.maxsize)
    with open_existing(db) as store:
        store.update_counts()
        store.hold_still()
        store.check_names(name, site)
        wanted = {"name": name and sql_text(name), "site": site and sql_text(site), "top": limit}
        whose = "1" if name is None else "name = :name"
        found = list(
            store.rows(
                "SELECT id, name, players.site, unit FROM players JOIN counts ON player = id "
                f"WHERE {whose} AND (:site IS NULL OR players.site = :site) GROUP BY id, unit "
                "ORDER BY sum(hands) DESC, name, players.site, unit LIMIT :top",
                wanted,
            )
        )
        places = dict.fromkeys(row[2:] for row in found)
        everyone = {key: _group(store, EVERYONE, *key) for key in places}
        entries = []
        for number, player, *where in found:
            own = _group(store, number, *where)
            if name is None:
                entries.append(_in_brief(player, own))
            else:
                alone = sum(row[0] == number for row in found) == 1 and top is None
                latest = _latest(store, player, own, _recent_hands(own), alone)
                entries.append(_in_full(player, own, everyone[own.site, own.unit], latest))
    population = tuple(GroupStats(**group.fields(by_position=True)) for group in everyone.values())
    return PlayersResult(players=tuple(entries), population=population)


def summary(store: Store, player: int, unit: str) -> PlayerStats:
    """One entry of the list of all players, by the player's id."""
    ((name, site),) = store.rows("SELECT name, site FROM players WHERE id = ?", (player,))
    return _in_brief(name, _group(store, player, site, unit))


def profiles(store: Store, player: int, trend: bool) -> list[Profile]:
    """As `players` gives one by name, but by id. Without the `trend`, no hand is read."""
    store.update_counts()
    store.hold_still()
    query = (
        "SELECT name, players.site, unit FROM players JOIN counts ON player = id WHERE id = ? "
        "GROUP BY unit ORDER BY sum(hands) DESC, unit"
    )
    units, found = list(store.rows(query, (player,))), []
    for name, *where in units:
        own, everyone = (_group(store, who, *where) for who in (player, EVERYONE))
        latest = _latest(store, name, own, RECENT_HANDS, len(units) == 1) if trend else []
        won = [nets[seat] / hand.setup.big_blind for hand, seat in latest if (nets := hand.nets)]
        population = GroupStats(**everyone.fields(by_position=False))
        found.append(Profile(_in_full(name, own, everyone, latest), population, won))
    return found


def _in_brief(name: str, own: _Group) -> PlayerStats:
    return PlayerStats(name=name, style=style(own.counts), **own.fields(by_position=False))


def _in_full(name: str, own: _Group, everyone: _Group, latest: list[_Seated]) -> PlayerStats:
    others = _without(everyone.counts, own.counts)
    return PlayerStats(
        name=name,
        style=style(own.counts),
        departures=differences(own.counts, others, "for the others"),
        **own.fields(by_position=True),
        **_trend(own, latest),
    )


def _group(store: Store, player: int, site: str, unit: str) -> _Group:
    query = f"SELECT position, net, {', '.join(COUNTED)} FROM counts"
    rows = list(
        store.rows(f"{query} WHERE player = ? AND site = ? AND unit = ?", (player, site, unit))
    )
    counts = {row[0]: Counts(*row[2:]) for row in rows}
    return _Group(site, unit, exact_sum(*(row[1] for row in rows)), counts)


def _without(counts: dict[str, Counts], part: dict[str, Counts]) -> dict[str, Counts]:
    return {place: own - part.get(place, Counts()) for place, own in counts.items()}


def _recent_hands(own: _Group) -> int:
    return min(RECENT_HANDS, total(own.counts.values()).hands // 3)


def _latest(store: Store, name: str, own: _Group, most: int, only_unit: bool) -> list[_Seated]:
    latest = []
    for number, hand in store.numbered(name, own.site, most if only_unit else RECENT_SEARCH_HANDS):
        if sql_text(hand.unit) == own.unit:
            names = [listed and sql_text(listed) for listed in listed_names(hand, number)]
            latest.append(_Seated(hand, names.index(name)))
    return latest[-most:]


def _trend(own: _Group, latest: list[_Seated]) -> dict[str, Any]:
    """Only the recent hands are read. The earlier ones are the running counts less those."""
    if (wanted := min(_recent_hands(own), len(latest))) < MIN_RECENT_HANDS:
        return {}
    recent = _count(latest[-wanted:])
    earlier = _without(own.counts, recent)
    return {
        "recent": Stats(**stats_of(total(recent.values()))),
        "earlier": Stats(**stats_of(total(earlier.values()))),
        "changes": differences(recent, earlier, "earlier"),
    }


def _count(hands: list[_Seated]) -> dict[str, Counts]:
    own, others = defaultdict[str, Counts](Counts), Counts()
    for hand, seat in hands:
        counts = [others] * len(hand.players)
        counts[seat] = own[positions(hand)[seat]]
        count_hand(hand, counts)
    return own

"""Fetches the hands of a player or of a run from the store."""

from typing import NamedTuple

from feltwork.arena.saving.recording import EXAMPLES_SITE
from feltwork.errors import InputError
from feltwork.games.hand import Hand
from feltwork.store.database import Location
from feltwork.store.runs import read_run, run_hands
from feltwork.store.store import Store, open_existing
from feltwork.text import quote, suggest

MAX_HANDS = 200_000  # they are held in memory, at about 5 KB each


class Fetched(NamedTuple):
    player: str
    ids: list[int]
    hands: list[Hand]
    more: bool  # the store has hands beyond these
    most: int  # that were asked for


def fetch(
    db: Location, player: str | None, site: str | None, run: int | None, most: int
) -> Fetched:
    """The first `most` hands of a run, or a player's latest. A run's player is its first bot."""
    with open_existing(db) as store:
        store.hold_still()
        if run is None:
            store.check_names(player, site)
            numbered = list(store.numbered(player, site, most + 1))
            more, numbered = len(numbered) > most, numbered[-most:]
        else:
            player = _player_of(store, run, player)
            numbered = []
            for number, hand in run_hands(store, run):
                if player in hand.players:
                    numbered.append((number, hand))
                if len(numbered) > most:
                    break
            more, numbered = len(numbered) > most, numbered[:most]
    # A report picked these for what happened in them.
    numbered = [(number, hand) for number, hand in numbered if hand.site != EXAMPLES_SITE]
    if player is None or not numbered:
        whose = f"{quote(player)} in run {run}" if run else quote(player)
        raise InputError(
            f"The store has no hands of {whose}, beyond any examples. `match --record` keeps all."
        )
    return Fetched(player, [n for n, _ in numbered], [hand for _, hand in numbered], more, most)


def _player_of(store: Store, run: int, player: str | None) -> str:
    names = [str(bot["name"]) for bot in read_run(store, run).bots]
    if not names or player not in (None, *names):
        raise InputError(f"Run {run} has no player {quote(player)}. {suggest(str(player), names)}")
    return player or names[0]

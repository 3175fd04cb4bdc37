"""What `scout` reads from a store before it plays."""

import copy
import os
from dataclasses import replace
from functools import lru_cache

from feltwork.games.event import DECISIONS
from feltwork.games.hand import SITE, Hand
from feltwork.models.learned.learned import Learned
from feltwork.solvers.playing.model import learned_model
from feltwork.store.store import Store

# The latest hands of a store from which it learns the population, and each player.
POPULATION_HANDS, PLAYER_HANDS = 600, 400
# It takes fewer if they hold more moves than this to learn from, so that it stays within the clock.
POPULATION_MOVES, PLAYER_MOVES = 30_000, 5_000


def population(db: str) -> Learned:
    """A model of one's own, which has learned the population of the store's latest hands."""
    return copy.deepcopy(_population(db, _changed(db)))


def hands_of(db: str, name: str) -> list[Hand]:
    """A player's latest hands. A namesake on another site counts only for one who is new here."""
    here = _as_seen(db, PLAYER_HANDS, PLAYER_MOVES, name, SITE)
    return here or _as_seen(db, PLAYER_HANDS, PLAYER_MOVES, name)


def _changed(db: str) -> tuple[int, ...]:
    return tuple(os.stat(file).st_mtime_ns for file in (db, f"{db}-wal") if os.path.exists(file))


@lru_cache(maxsize=1)
def _population(db: str, _version: tuple[int, ...]) -> Learned:
    model = learned_model()
    for hand in _as_seen(db, POPULATION_HANDS, POPULATION_MOVES):
        model.learn(hand, (), population=True)
    return model


def _as_seen(
    db: str, last: int, most_moves: int, player: str | None = None, site: str | None = None
) -> list[Hand]:
    """The `last` hands, or as many as have `most_moves` of the player's, or else of anyone's.

    A store also knows holes that were never shown. A bot may not.
    """
    with Store(db, read_only=True) as store:
        stored = list(store.hands(player=player, site=site, last=last))
    hands: list[Hand] = []
    while stored and most_moves > 0:
        hand = stored.pop()
        movers = [event.player for event in hand.events if event.kind in DECISIONS]
        most_moves -= len(movers) if player is None else movers.count(player)
        hands.append(replace(hand, holes=hand.shown))
    return hands[::-1]

"""Each player's own record of a sitting, for its report: the hands, as far as its seat saw them."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import replace

from feltwork.arena.croupier import Step
from feltwork.games.bitpoker import BitRound
from feltwork.games.hand import SITE, Hand
from feltwork.history.phh.writer import format_played

_SEPARATOR = "\0"  # which PHH and JSON both escape


class Seen:
    """Filled in the worker, so that no other seat's cards ever reach a player's record."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._texts: dict[str, list[str]] = {name: [] for name in names}

    def add_hand(self, hand: Hand, number: str) -> None:
        """A hold'em hand. Its id, which elsewhere holds the seed, is its table and its number."""
        hand = replace(hand, site=SITE, id="-".join([*self._names, number]))
        for seat, name in enumerate(hand.players):
            self._texts[name].append(format_played(hand.seen_by(seat)))

    def add_round(self, game: BitRound, steps: Sequence[Step], number: int) -> None:
        """A round of BitPoker."""
        for player, name in enumerate(self._names):
            own = [step for step in steps if step.player == player]
            record = {
                "opponent": self._names[1 - player],
                "round": number,
                "card": game.cards[player],
                "answers": [{"stake": step.view.stake, step.question: step.answer} for step in own],
                "opponent_card": game.cards[1 - player] if game.shown else None,
                "score": game.scores[player],
            }
            self._texts[name].append(json.dumps(record, default=int))

    def packed(self) -> list[bytes]:
        """By player, for `unpacked`."""
        return [zlib.compress(_SEPARATOR.join(texts).encode()) for texts in self._texts.values()]


def unpacked(data: bytes) -> list[str]:
    """One player's hands, each as PHH, or its rounds, each as JSON."""
    return list(filter(None, zlib.decompress(data).decode().split(_SEPARATOR)))

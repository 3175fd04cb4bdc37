"""The file that holds an unfinished game."""

import fcntl
import json
import secrets
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

from feltwork.checks import is_whole
from feltwork.entrants.entrant import Entrant
from feltwork.errors import InputError
from feltwork.files import atomic_write, read_text
from feltwork.live.bitpoker import BitGame
from feltwork.live.holdem import HoldemGame
from feltwork.live.roster import entrant_state, restore_entrant

FILE_VERSION = 1
FILE_LIMIT_BYTES = 16 * 1024 * 1024


def games_folder() -> Path:
    return user_data_path("feltwork", appauthor=False) / "games"


def unfinished_games() -> list[Path]:
    """Those in the user's data folder, the one played last first."""
    return sorted(games_folder().glob("*.json"), key=_changed_at, reverse=True)


def new_game_path() -> Path:
    """Each game has a file of its own, so that a new one never takes an old one's place."""
    return games_folder() / f"{datetime.now():%Y-%m-%d}-{secrets.token_hex(3)}.json"


@contextmanager
def claim(path: Path, make_folder: bool = False) -> Iterator[None]:
    """Keep other processes off a game: a second copy could look at the cards to come."""
    lock = path.with_name(f".{path.name}.lock")
    try:
        if make_folder or path.parent == games_folder():
            path.parent.mkdir(parents=True, exist_ok=True)
        file = lock.open("w")
    except OSError as error:
        raise InputError(f"Cannot keep the game in {path}: {error.strerror}.") from None
    with file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            raise InputError(f"The game in {path} is being played somewhere else.") from None
        try:
            yield
        finally:
            lock.unlink(missing_ok=True)


@dataclass
class SavedGame:
    """A game with what it takes to go on: its players, and the file that its hands go to.

    `page` is where a browser's page stood, for a game that is played there.
    """

    game: HoldemGame | BitGame
    players: Sequence[Entrant]
    hands_file: str | None = None
    page: dict[str, Any] | None = None

    def write(self, path: Path) -> None:
        """Replace the file in one step, so that it is whole whenever the process ends."""
        body = {
            "game": self.game.state(),
            "players": [entrant_state(player) for player in self.players],
            "hands_file": self.hands_file,
            "page": self.page,
        }
        text = json.dumps({"version": FILE_VERSION, "checksum": _checksum(body), **body})
        with atomic_write(path, private=True) as file:  # the seed gives away the cards to come
            file.write(f"{text}\n".encode())

    @classmethod
    def read(cls, path: Path) -> Self:
        """Raises InputError for a file that is damaged, or newer than this release."""
        body = _read_body(path)
        try:
            kind = BitGame if body["game"]["kind"] == "bitpoker" else HoldemGame
            players = [restore_entrant(player) for player in body["players"]]
            return cls(kind.restore(body["game"]), players, body["hands_file"], body.get("page"))
        except InputError as error:
            raise InputError(f"Cannot resume {path}. {error}") from None
        except (LookupError, TypeError, ValueError):
            raise _damaged(path, "it does not hold a game that can go on") from None


def _read_body(path: Path) -> dict[str, Any]:
    text = read_text(path, "saved game", FILE_LIMIT_BYTES)
    try:
        body = json.loads(text)
    except (ValueError, RecursionError):
        raise _damaged(path, "it is not whole JSON") from None
    if not isinstance(body, dict) or not is_whole(version := body.pop("version", None)):
        raise _damaged(path, "it has no version")
    if version > FILE_VERSION:
        raise InputError(
            f"{path} has version {version}, and this release reads version {FILE_VERSION}. "
            "Resume it with a newer feltwork."
        )
    if body.pop("checksum", None) != _checksum(body) or version < 1:
        raise _damaged(path, "it has changed since it was saved")
    return body


def _checksum(body: dict[str, Any]) -> int:
    """Of the values, not the text: line ends and indents may change."""
    return zlib.crc32(json.dumps(body, sort_keys=True).encode())


def _damaged(path: Path, why: str) -> InputError:
    return InputError(f"{path} is damaged, or not a saved game: {why}. It is left as it is.")


def _changed_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:  # that game has just ended
        return 0

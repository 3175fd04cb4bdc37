"""Who sits at a served table: `remote` players, with their tokens, and local bots."""

import random
import re
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import ClassVar, TypeAlias, cast

from feltwork.checks import whole
from feltwork.entrants.entrant import Entrant, Seated
from feltwork.entrants.specs import BotSpec, entrants
from feltwork.errors import InputError
from feltwork.files import read_text
from feltwork.games.bot import Player
from feltwork.games.setup import MAX_SEATS
from feltwork.live.roster import HUMAN, unused_name
from feltwork.machine import MAX_SEED, pick_seed
from feltwork.text import printable
from feltwork.workers.referee import Referee

REMOTE = "remote"
NAME_LIMIT_CHARS = 40
TOKEN_LIMIT_CHARS = 200
TOKEN_FILE_LIMIT_BYTES = 4096
MAX_NOTICES = 200

Notice: TypeAlias = Callable[[str], None]

_REMOTE = re.compile(rf"(?:(\d{{1,4}})x)?{REMOTE}(?:,(.*))?", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class Seat:
    """A seat for someone who connects."""

    name: str | None = None
    token: str | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class Proxy(Entrant):
    """A player with no class to load: someone at the far end of a connection, or a person."""

    make: Callable[[random.Random], Player]
    nameable: ClassVar[bool] = False

    def seat(self, base: type[Seated], rng: random.Random, player: int, referee: Referee) -> Seated:
        return cast(Seated, referee.call(player, self.make, rng))


def rationed(notice: Notice | None) -> Notice:
    """For notices that a far end can cause at will."""
    given = count(1)

    def give(text: str) -> None:
        if notice and (number := next(given)) <= MAX_NOTICES:
            notice(printable(text) if number < MAX_NOTICES else "No more notices are shown.")

    return give


def secret_seed(seed: int | None) -> int:
    """Longer than other fresh seeds: a player could search for it, with the cards that it sees."""
    return secrets.randbelow(MAX_SEED + 1) if seed is None else pick_seed(seed)


def read_players(specs: Iterable[BotSpec], token: str | None = None) -> list[Entrant | Seat]:
    """`token` guards each remote seat that has none of its own."""
    players: list[Entrant | Seat] = []
    bots: list[BotSpec] = []
    for spec in [specs] if isinstance(specs, str) else specs:
        if isinstance(spec, str) and (remote := _REMOTE.fullmatch(spec)):
            copies = whole("The number of copies", int(remote[1] or 1), 1, MAX_SEATS)
            players += [_read_seat(remote[2] or "", token)] * copies
        elif isinstance(spec, str) and spec.partition(",")[0] == HUMAN:
            raise InputError("A person takes a `remote` seat, with `feltwork connect`.")
        elif isinstance(spec, str) and re.search(r",token(.file)?=", spec):  # never to be shown
            raise InputError("Only a `remote` seat takes a token. Check its spelling.")
        else:
            bots.append(spec)
            players += entrants([spec])
    named = iter(entrants(bots))
    return [player if isinstance(player, Seat) else next(named) for player in players]


def _read_seat(options: str, token: str | None) -> Seat:
    name = None
    for option in filter(None, options.split(",")):
        key, equals, value = (part.strip() for part in option.partition("="))
        if equals and key == "name":
            name = checked_name(value)
        elif equals and key == "token":
            token = value
        elif equals and key in ("token_file", "token-file"):
            token = read_text(value, "token file", TOKEN_FILE_LIMIT_BYTES).strip()
        else:
            raise InputError("A remote seat takes name=NAME, and token=TOKEN or token_file=FILE.")
    return Seat(name, checked_token(token))


def checked_token(token: str | None) -> str | None:
    if token is not None and not _is_text(token, TOKEN_LIMIT_CHARS):
        raise InputError(f"A token has 1 to {TOKEN_LIMIT_CHARS} printable characters.")
    return token


def checked_name(name: object) -> str:
    if not _is_text(name, NAME_LIMIT_CHARS):
        raise InputError(f"A name has 1 to {NAME_LIMIT_CHARS} printable characters.")
    return str(name).strip()


def _is_text(text: object, most: int) -> bool:
    return isinstance(text, str) and text.isprintable() and bool(text.strip()) and len(text) <= most


def names_of(players: Sequence[Entrant | Seat], claimed: Mapping[int, str]) -> list[str]:
    """By seat. The host's names come first, so that no name that is `claimed` can displace one."""
    names: dict[int, str] = {}
    for seat, player in sorted(
        enumerate(players), key=lambda pair: (isinstance(pair[1], Seat), not pair[1].name)
    ):
        names[seat] = unused_name(player.name or claimed.get(seat) or REMOTE, list(names.values()))
    return [names[seat] for seat in range(len(players))]

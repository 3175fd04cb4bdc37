"""A bot, or the person at this terminal, joins a table elsewhere."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from os import PathLike

from feltwork.arena.plan import OnFault
from feltwork.entrants.entrant import Entrant
from feltwork.entrants.specs import BotSpec
from feltwork.errors import InputError
from feltwork.games.bot import Bot
from feltwork.history.sites.acpc_gamedef import read_gamedef
from feltwork.live.roster import is_person, roster
from feltwork.machine import pick_seed
from feltwork.net.messages import NEWS
from feltwork.remote.acpc.player import join_acpc
from feltwork.remote.acpc.score import AcpcResult
from feltwork.remote.client import ConnectResult, join
from feltwork.remote.seats import NAME_LIMIT_CHARS, Notice, checked_name, checked_token
from feltwork.text import printable, quote
from feltwork.workers.referee import Referee


def connect(
    host: str,
    port: int,
    bot: BotSpec,
    *,
    name: str | None = None,
    token: str | None = None,
    notice: Notice | None = None,
) -> ConnectResult:
    """Play at a `serve` table until its game ends, and return the server's account of it.

    Args:
        host: the server's address.
        port: its port.
        bot: who plays: a bot's name, file or class, or `human`.
        name: the name at the table; by default the bot's.
        token: the secret for a guarded seat.
        notice: called with each message for the user.
    """
    with _player(bot, notice) as (entrant, notice, person):
        # A bot's options stay here: they may name files.
        usual = printable(entrant.name.partition(",")[0])[:NAME_LIMIT_CHARS]
        hello: dict[str, object] = {"name": checked_name(usual if name is None else name)}
        if token is not None:
            hello["token"] = checked_token(token)
        if person:  # the table does not wait while a person reads
            hello |= {"confirms": False, "hears": [kind for news in NEWS.values() for kind in news]}
        return join(host, port, entrant, notice, hello)


def connect_acpc(
    host: str,
    port: int,
    bot: BotSpec,
    *,
    game: str | PathLike[str],
    seed: int | None = None,
    on_fault: OnFault = "disqualify",
) -> AcpcResult:
    """Play at an ACPC dealer's table until it hangs up, and return the result.

    Args:
        host: the dealer's address.
        port: this seat's port.
        bot: who plays: a bot's name, file or class, or `human`.
        game: the dealer's .game file.
        seed: for the bot's random numbers.
        on_fault: `disqualify` leaves at a fault; `fold` checks or folds, and plays on.

    Raises:
        Interrupted: on Ctrl-C. It holds the result so far.
    """
    setup, seed = read_gamedef(game, tiny_stacks=True), pick_seed(seed)
    with _player(bot, None) as (entrant, _, _):
        return join_acpc(host, port, entrant, setup, seed, on_fault)


@contextmanager
def _player(bot: BotSpec, notice: Notice | None) -> Iterator[tuple[Entrant, Notice | None, bool]]:
    """The entrant, where its notices go, and whether it is a person."""
    entrant, *others = roster([bot])
    if others:
        raise InputError(f"{quote(bot)} names {len(others) + 1} players where one is needed.")
    if is_person(entrant):
        from feltwork.terminal.remote_person import RemoteTerminal

        with closing(RemoteTerminal(entrant.name, notice)) as terminal:
            yield terminal.entrant, terminal.notice, True
    else:
        entrant.load(Bot, 0, Referee(None))  # so that a bot which cannot load takes no seat
        yield entrant, notice, False

"""A dealer for ACPC players. It keeps the rules and habits of the competition's own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import get_args

from feltwork.arena.hand_loop import FaultLog, HandLoop
from feltwork.arena.job import job_scope
from feltwork.arena.plan import OnFault
from feltwork.checks import one_of, positive, whole
from feltwork.entrants.entrant import Entrant, check_table
from feltwork.entrants.specs import BotSpec
from feltwork.errors import InputError
from feltwork.games.bot import Bot
from feltwork.games.deck import shuffled
from feltwork.games.hand import SITE, Hand
from feltwork.games.table import Table
from feltwork.history.sites.acpc_gamedef import read_gamedef
from feltwork.interrupts import Interrupted
from feltwork.machine import Progress
from feltwork.net import acpc
from feltwork.net.lobby import LOOPBACK, MAX_PORT
from feltwork.remote.acpc.match_log import MatchLog
from feltwork.remote.acpc.score import AcpcResult, Score
from feltwork.remote.acpc.seat import AcpcHandshake, AcpcSeat
from feltwork.remote.seats import REMOTE, Notice, Proxy, Seat, names_of, read_players, secret_seed
from feltwork.remote.server import Listening, Server
from feltwork.seeds import derive
from feltwork.store.database import Location
from feltwork.store.store import Store, packed
from feltwork.workers.clock import Clock
from feltwork.workers.pool import Pool
from feltwork.workers.referee import Referee

DEFAULT_HANDS = 1_000
MAX_HANDS = 2**32 - 1  # the protocol's hand numbers have 32 bits
STORED_BATCH_HANDS = 100
# The reference dealer's clock.
RESPONSE_SECONDS = 600.0
BANK_SECONDS_PER_HAND = 7.0


def serve_acpc(
    players: Iterable[BotSpec] = (),
    *,
    game: str | PathLike[str],
    hands: int = DEFAULT_HANDS,
    host: str = LOOPBACK,
    port: int | Sequence[int] = 0,
    seed: int | None = None,
    timeout: float = RESPONSE_SECONDS,
    time_bank: float | None = None,
    on_fault: OnFault = "disqualify",
    wait: float | None = None,
    log: str | PathLike[str] | None = None,
    record: bool = False,
    db: Location = None,
    on_listen: Listening | None = None,
    notice: Notice | None = None,
    progress: Progress | None = None,
) -> AcpcResult:
    """Deal a match in the ACPC protocol, and return an `AcpcResult`.

    Args:
        players: bots, and `remote` for each who is to connect. By default, all are remote.
        game: the .game file with the rules.
        hands: how many to deal.
        port: the first remote seat's, or one for each. 0 is any free one.
        time_bank: the seconds for all of a player's moves. By default, 7 a hand.
        log: a .log file, as the competition's dealer writes it.
        record: keep the hands in the store.
        db: the store's file. It implies `record`.
        host: the address to listen on. 0.0.0.0 lets other machines in.
        seed: whoever knows it knows every card. By default, a fresh one.
        timeout: the seconds for each move.
        on_fault: `disqualify` a player at its first fault, or `fold` its hand and go on.
        wait: the seconds for the seats to fill. By default, there is no limit.
        on_listen: called with the ports, once they are open.
        notice: called with each line of news, such as who has joined.
        progress: called with how much is played, and how much there is in all.

    Raises:
        Interrupted: on Ctrl-C or SIGTERM during play. It holds the result so far.
    """
    setup, seed = read_gamedef(game), secret_seed(seed)
    seated = _players(players, len(setup.stacks))
    check_table(seated, setup.betting)
    hands, timeout = whole("hands", hands, 1, MAX_HANDS), positive("timeout", timeout)
    usual_bank = max(BANK_SECONDS_PER_HAND * hands, timeout)
    time_bank = usual_bank if time_bank is None else positive("time_bank", time_bank)
    one_of("on_fault", on_fault, get_args(OnFault))
    names = names_of(seated, {})
    with ExitStack() as stack:
        file = stack.enter_context(MatchLog(log))
        keep = stack.enter_context(_storing(db)) if record or db is not None else None
        server = stack.enter_context(Server(seated, Bot, timeout, time_bank, notice))
        handshake, ports = (
            AcpcHandshake(dict(enumerate(server.remote_seats))),
            _ports(port, len(server.remote_seats)),
        )
        lines = server.admit(handshake, host, ports, wait, on_listen, acpc.LINE_LIMIT_BYTES)
        remote = {
            seat: AcpcSeat(names[seat], line, Clock(timeout, time_bank), server.notice)
            for seat, line in lines.items()
        }
        entrants = [server.bots.get(s) or _proxy(name, remote[s]) for s, name in enumerate(names)]
        fault_log, score = FaultLog(names, on_fault == "fold"), Score(names, seed)
        file.start(game, setup, hands, seed, timeout, time_bank)

        def deal_all(_: int, referee: Referee) -> None:
            with job_scope(referee, derive(seed, "global")):
                seeds = [derive(seed, "bot", seat) for seat in range(len(names))]
                seated_bots = HandLoop(entrants, seeds, timeout, referee, fault_log)
                for number, cards in enumerate(shuffled(derive(seed, "deck"), hands, len(names))):
                    referee.report_progress(number)
                    fault_log.hand = number + 1
                    # The players move up one place each hand.
                    order = [(seat + number) % len(names) for seat in range(len(names))]
                    table = Table(setup, tuple(names[player] for player in order), *cards)
                    _play_hand(seated_bots, table, order, number, remote)
                    score.add(table, acpc.winnings(table))
                    if keep:
                        keep(replace(table.record(), site=SITE, id=f"{seed}-{number + 1}"))
                    file.add(table, number)
                    if progress:
                        progress(number + 1, hands)

        with Pool(deal_all, 0) as pool:
            list(pool.results([seed]))
        file.finish(score.totals)
    result = score.result(fault_log, pool.interrupted)
    if result.interrupted:
        raise Interrupted(result)
    return result


@contextmanager
def _storing(db: Location) -> Iterator[Callable[[Hand], None]]:
    """What takes each hand. They are written in batches, and the rest when the block ends."""
    waiting: list[Hand] = []

    def write() -> None:
        store.write(packed(waiting))
        waiting.clear()

    def keep(hand: Hand) -> None:
        waiting.append(hand)
        if len(waiting) >= STORED_BATCH_HANDS:
            write()

    with Store(db) as store:
        store.verify()
        try:
            yield keep
        finally:
            write()


def _play_hand(
    bots: HandLoop, table: Table, players: list[int], number: int, remote: Mapping[int, AcpcSeat]
) -> None:
    """Each state of the hand goes out to the remote players."""

    def broadcast() -> None:
        for player, state in zip(players, acpc.format_states(table, number), strict=True):
            if player in remote:
                remote[player].show(table, state)

    broadcast()
    bots.play(table, players, partial(acpc.fitted, table=table), broadcast)


def _proxy(name: str, seat: AcpcSeat) -> Proxy:
    return Proxy(name, REMOTE, make=lambda _: seat)


def _players(specs: Iterable[BotSpec], seats: int) -> list[Entrant | Seat]:
    players = read_players(specs) or [Seat()] * seats
    if len(players) != seats:
        raise InputError(f"The game is for {seats} players, not {len(players)}.")
    if any(isinstance(player, Seat) and player.token for player in players):
        raise InputError("The ACPC protocol has no tokens: each seat has a port of its own.")
    return players


def _ports(port: int | Sequence[int], seats: int) -> Sequence[int]:
    if not isinstance(port, Sequence):
        first = whole("port", port, 0, MAX_PORT)
        return range(first, first + seats) if first else [0] * seats
    if len(port) != seats:
        raise InputError(f"Give one port for each remote seat: {seats}, not {len(port)}.")
    return port

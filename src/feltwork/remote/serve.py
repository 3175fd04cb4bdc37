"""TCPoker's server: a match, sit-and-gos or a duel, in which some seats are connections."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import log2
from os import PathLike
from typing import Any, TypeAlias, cast, get_args

from feltwork.arena.duel import MAX_ROUNDS, USUAL_ROUNDS, DuelResult, duel
from feltwork.arena.match import MatchResult, match
from feltwork.arena.plan import OnFault
from feltwork.arena.schedule import Schedule
from feltwork.arena.sng import MAX_GAMES, SngResult, sng
from feltwork.checks import one_of, positive, whole, writable
from feltwork.entrants.entrant import check_table
from feltwork.entrants.specs import BotSpec
from feltwork.errors import InputError
from feltwork.games.bitpoker import BitRules
from feltwork.games.presets import Game, load_rules
from feltwork.games.rules import Rules
from feltwork.games.tournament_rules import TournamentRules
from feltwork.interrupts import Interrupted
from feltwork.machine import Progress
from feltwork.net.link import Link
from feltwork.net.lobby import LOOPBACK
from feltwork.net.messages import BASES, GameName, Message
from feltwork.remote.handshake import PokerHandshake
from feltwork.remote.remote_player import RemotePlayer
from feltwork.remote.seats import REMOTE, Notice, Proxy, names_of, read_players, secret_seed
from feltwork.remote.server import Listening, Server
from feltwork.store.database import Location
from feltwork.store.store import Store

SERVED_MOVE_SECONDS = 60.0  # a person may be typing
DECK_STATE_BITS = 19_937  # of the Mersenne Twister that deals a duel

Served: TypeAlias = MatchResult | SngResult | DuelResult
AnyRules: TypeAlias = Rules | TournamentRules | BitRules


def serve(
    players: Iterable[BotSpec] = (),
    *,
    game: Game | TournamentRules | BitRules = "nolimit",
    hands: int | None = None,
    games: int | None = None,
    rounds: int | None = None,
    sitting: int | None = None,
    host: str = LOOPBACK,
    port: int = 0,
    token: str | None = None,
    seed: int | None = None,
    timeout: float = SERVED_MOVE_SECONDS,
    time_bank: float | None = None,
    on_fault: OnFault | None = None,
    wait: float | None = None,
    save: str | PathLike[str] | None = None,
    record: bool = False,
    db: Location = None,
    on_listen: Listening | None = None,
    notice: Notice | None = None,
    progress: Progress | None = None,
) -> Served:
    """Host a game over TCP, and return what `match`, `sng` or `duel` would.

    Args:
        players: bots, and `remote` or `remote,name=Ann,token=T` for each who is to connect. By
            default, two remote seats.
        game: as for `match`, or `sng`, `bitpoker`, `TournamentRules` or `BitRules`.
        hands: the length of a match.
        games: how many sit-and-gos.
        rounds: the length of a BitPoker duel.
        sitting: the deals of a match for which a bot keeps its memory.
        port: 0 is any free one.
        token: needed for each remote seat that has none of its own.
        time_bank: the seconds for all of a player's moves in a sitting.
        save: a .phhs file for the hands.
        record: keep the run and its hands in the store. Its id is then the result's `run`.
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
    seated = read_players(players, token) or read_players([REMOTE] * 2, token)
    timeout = positive("timeout", timeout)
    time_bank = None if time_bank is None else positive("time_bank", time_bank)
    rules, seed = _rules(game, timeout), secret_seed(seed)
    settings: dict[str, object] = {"hands": hands, "games": games, "rounds": rounds}
    settings |= {"sitting": sitting, "on_fault": on_fault, "save": save}
    given = {name: value for name, value in settings.items() if value is not None}
    check_table(seated, rules.betting if isinstance(rules, Rules) else None)
    run = _runner(rules, len(seated), timeout, given)
    if record or db is not None:
        with Store(db, read_only=True) as store:  # an unusable store is refused before anyone joins
            store.verify()
        run = partial(run, record=True, db=db)
    name: GameName = "bitpoker" if isinstance(rules, BitRules) else "holdem"
    with Server(seated, BASES[name], timeout, time_bank, notice) as server:
        if isinstance(rules, BitRules):
            _warn_of_a_long_duel(rules, rounds or USUAL_ROUNDS, server.notice)
        handshake = PokerHandshake(
            server.remote_seats, name, about=_about(rules), players=len(seated), seconds=timeout
        )
        lines = server.admit(handshake, host, [port], wait, on_listen)
        links = {seat: Link(line) for seat, line in lines.items()}
        for seat, link in links.items():
            link.meet(handshake.hellos[seat], name)
        names = names_of(seated, {seat: link.name for seat, link in links.items()})
        server.notice(f"Playing: {', '.join(names)}.")
        entrants, tables = dict(server.bots), len(seated) if isinstance(rules, Rules) else 1
        for seat, link in links.items():
            link.notify("players", you=names[seat], names=names)
            remote = RemotePlayer(link, tables, timeout, time_bank)
            entrants[seat] = Proxy(names[seat], REMOTE, make=remote.seat)
        ending: Message = {"error": "The server stopped."}
        try:
            # In this process, since a supervisor would deal a lost worker's cards a second time.
            seated_bots = [entrants[seat] for seat in range(len(seated))]
            result = run(seated_bots, seed=seed, debug=True, progress=progress)
            ending = _ending(result)
        except Interrupted as stop:
            ending |= _ending(cast(Served, stop.result))
            raise
        finally:
            for link in links.values():
                link.notify("end", **ending)
    return result


def _rules(game: Game | TournamentRules | BitRules, timeout: float) -> AnyRules:
    if isinstance(game, str) and game.lower() in ("sng", "bitpoker"):
        game = TournamentRules() if game.lower() == "sng" else BitRules()
    if isinstance(game, BitRules):
        return replace(game, timeout=timeout)
    return game if isinstance(game, TournamentRules) else load_rules(game)


def _about(rules: AnyRules) -> str:
    if isinstance(rules, BitRules):
        return "BitPoker"
    return f"sit-and-gos, {rules}" if isinstance(rules, TournamentRules) else str(rules)


def _runner(
    rules: AnyRules, seats: int, timeout: float, given: dict[str, Any]
) -> Callable[..., Served]:
    """What plays the game. All that it would refuse is refused now, before anyone connects."""

    def allow(game: str, *names: str) -> None:
        for name in given.keys() - names:
            raise InputError(f"{name} does not go with {game}, which takes {', '.join(names)}.")

    if isinstance(rules, BitRules):
        allow("BitPoker", "rounds")
        whole("rounds", given.get("rounds", 1), 1, MAX_ROUNDS)
        if seats != 2:
            raise InputError(f"BitPoker is for two players, not {seats}.")
        return partial(_duel, rules=rules, **given)
    if "save" in given:
        writable(given["save"], [".phhs"])
    if isinstance(rules, TournamentRules):
        allow("sit-and-gos", "games", "save")
        whole("games", given.setdefault("games", 1), 1, MAX_GAMES)
        rules.payouts(seats)
        return partial(sng, rules=rules, timeout=timeout, **given)
    allow("a match", "hands", "sitting", "on_fault", "save")
    rules.stacks(seats)
    Schedule.of(given.get("hands"), seats, given.get("sitting"), None, 1)
    one_of("on_fault", given.get("on_fault", "fold"), get_args(OnFault))
    # Any other estimator deals the same cards again, which a remote player could remember.
    return partial(match, game=rules, estimator="plain", timeout=timeout, **given)


def _warn_of_a_long_duel(rules: BitRules, rounds: int, notice: Notice) -> None:
    """Another generator would change the cards of every seed, so this one stays."""
    bits_per_round = 2 * log2(rules.max_card - rules.min_card + 1)
    if rounds * bits_per_round > DECK_STATE_BITS:
        notice(
            f"Warning: after {int(DECK_STATE_BITS / bits_per_round):,} rounds, a player may have "
            "seen enough cards to work out the rest. For a prize, play several shorter duels."
        )


def _duel(players: Sequence[Any], **settings: Any) -> DuelResult:
    return duel(*players, **settings)


def _ending(result: Served) -> Message:
    """What the players may know: not the seed, nor the faults, which name hidden cards."""
    if isinstance(result, DuelResult):
        scores = dict(zip(result.names, result.scores, strict=True))
        return {
            "hands": result.rounds,
            "scores": scores,
            "unit": "points",
            "verdict": result.verdict,
        }
    if isinstance(result, MatchResult):
        scores = {player.name: player.chips for player in result.players}
        return {"hands": result.hands, "scores": scores, "unit": "chips", "verdict": result.verdict}
    cost = (result.rules.buy_in + result.rules.fee) * result.games
    profits = {player.name: round(player.roi * cost, 6) for player in result.players}
    return {"hands": result.hands, "scores": profits, "unit": "profit", "verdict": ""}

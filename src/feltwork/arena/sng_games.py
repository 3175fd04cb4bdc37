"""Plays a batch of sit-and-gos, in a worker."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import count, product

from feltwork.arena.hand_loop import Disqualified, FaultLog, HandLoop
from feltwork.arena.job import job_scope
from feltwork.bots import BUILT_IN
from feltwork.entrants.entrant import Entrant
from feltwork.games.deck import Deal, shuffled
from feltwork.games.hand import SITE, Hand
from feltwork.games.tournament import Tournament
from feltwork.games.tournament_rules import TournamentRules
from feltwork.history.phh.writer import format_played
from feltwork.seeds import derive, seed_global_generators
from feltwork.workers.codec import portable
from feltwork.workers.fault import Fault, Foul
from feltwork.workers.referee import Referee

SHUFFLE_BLOCK_DEALS = 32
_EMPTY_CHAIR = Entrant("", BUILT_IN["folder"])  # stands in for a bot that is out before a deal


@dataclass(frozen=True, kw_only=True)
class GameFault(Fault):
    game: int  # from 1; `hand` counts within it


@dataclass(frozen=True)
class Series:
    """Everything that decides a run. Each game follows from it and the game's number."""

    entrants: tuple[Entrant, ...]
    rules: TournamentRules
    seed: int
    timeout: float
    save: bool
    on_hand: Callable[[Hand, str], None] | None = None  # gets each hand, with its number


@dataclass(frozen=True)
class Batch:
    games: range
    barred: tuple[int, ...]  # players that forfeit without being asked
    rotations: int = 1  # how often each game is played, with the players one chair on each time


@dataclass(kw_only=True)
class Outcome:
    """One finished game. Players are numbered as on the command line."""

    game: int
    hands: int
    finish: list[int]  # the players from first place to last; a tie is in the order of the chairs
    winnings: list[float]
    disqualified: list[int]
    costly: list[int]  # those whose fault used up the clock or a process
    faults: list[GameFault]
    saved: list[str] = field(default_factory=list)


portable(Outcome, GameFault)


class _GameFaults(FaultLog):
    """In a sit-and-go, a bot's first fault ends its game and nobody else's."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(names, forgiving=True)
        self.names = names
        self.out: list[int] = []
        self.costly: list[int] = []

    def note(self, foul: Foul, spot: str = "", fatal: bool = False) -> None:
        if foul.player not in self.benched:
            self.faults.append(foul.fault(self.names[foul.player], self.hand, spot))
            self.bar(foul.player)
            if foul.costly:
                self.costly.append(foul.player)
        if fatal:
            raise Disqualified

    def bar(self, player: int) -> None:
        self.benched.add(player)
        self.out.append(player)


def play_batch(series: Series, batch: Batch, referee: Referee) -> list[Outcome]:
    """The batch's games, up to the first with a costly fault: the run may then bar that bot."""
    outcomes: list[Outcome] = []
    with job_scope(referee, series.seed):
        for number, rotation in product(batch.games, range(batch.rotations)):
            outcomes.append(_play_game(series, batch, number, rotation, referee))
            if outcomes[-1].costly:
                break
    return outcomes


def _play_game(
    series: Series, batch: Batch, number: int, rotation: int, referee: Referee
) -> Outcome:
    names = [entrant.name for entrant in series.entrants]
    players = list(range(len(names)))  # by chair
    random.Random(derive(series.seed, "seats", number)).shuffle(players)
    players = players[rotation:] + players[:rotation]
    game = Tournament.start(series.rules, [names[player] for player in players])
    fault_log = _GameFaults(names)
    fault_log.hand = 1
    for player in players:
        if player in batch.barred:
            fault_log.bar(player)
    seed_global_generators(derive(series.seed, "global", number))
    hand_loop, deals = (
        _seat(series, number, referee, fault_log),
        _deals(series.seed, number, len(names)),
    )
    saved = []

    def remove_the_disqualified() -> None:
        for player in fault_log.out[len(game.disqualified) :]:
            game.disqualify(players.index(player))
            hand_loop.leave(player)

    remove_the_disqualified()
    while not game.over:
        referee.report_progress(number - batch.games.start)
        fault_log.hand = game.hands + 1
        table, chairs = game.deal(*next(deals))
        hand_loop.play(table, [players[chair] for chair in chairs])
        if series.save or series.on_hand:
            hand, label = table.record(), f"{number}{'r' * rotation}-{fault_log.hand}"
            if series.save:
                saved.append(format_played(replace(hand, site=SITE, id=f"{series.seed}-{label}")))
            if series.on_hand:
                series.on_hand(hand, label)
        for chair in game.settle(table, chairs):
            hand_loop.leave(players[chair])
        if fault_log.out:
            remove_the_disqualified()
    if (number == batch.games[-1] and rotation == batch.rotations - 1) or fault_log.costly:
        for foul in referee.unmet_fouls():
            fault_log.note(foul)
        remove_the_disqualified()

    won = dict(zip(players, game.winnings(), strict=True))
    return Outcome(
        game=number,
        hands=game.hands,
        finish=[players[chair] for tie in game.standings() for chair in tie],
        winnings=[won[player] for player in sorted(won)],
        disqualified=fault_log.out,
        costly=fault_log.costly,
        faults=[GameFault(game=number, **asdict(fault)) for fault in fault_log.faults],
        saved=saved,
    )


def _seat(series: Series, number: int, referee: Referee, fault_log: _GameFaults) -> HandLoop:
    """Fresh bots. If one fails to start, the others start again without it."""
    seeds = [derive(series.seed, "bot", number, p) for p in range(len(series.entrants))]
    while True:
        referee.dismiss()
        entrants = [
            _EMPTY_CHAIR if p in fault_log.out else e for p, e in enumerate(series.entrants)
        ]
        try:
            return HandLoop(entrants, seeds, series.timeout, referee, fault_log)
        except Disqualified:
            continue


def _deals(seed: int, game: int, chairs: int) -> Iterator[Deal]:
    for block in count():
        yield from shuffled(derive(seed, "deck", game, block), SHUFFLE_BLOCK_DEALS, chairs)

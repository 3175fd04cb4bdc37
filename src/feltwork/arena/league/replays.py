"""Finds bots that remember a league's deals, and has their pairings played again on fresh cards.

Every pairing gets the same deals, so such a bot may have seen even a pairing's first showings.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from feltwork.arena.league.pairings import LeaguePlan, PairingJob, PairingResult
from feltwork.stats.showings import CAUSE, FALSE_ALARM_CHANCE, ShowingTest
from feltwork.text import printable


class Replays:
    """`add` every result. Once all rounds are played, `plan` says which pairings to repeat."""

    def __init__(self, league: LeaguePlan) -> None:
        self._league = league
        self._tests: dict[tuple[int, ...], ShowingTest] = {}
        self._pairings: list[tuple[int, ...]] | None = None  # to be played again, once known
        self._played: set[PairingJob] = set()

    @property
    def planned(self) -> bool:
        return self._pairings is not None

    def add(self, result: PairingResult) -> None:
        players, entrants = result.job.players, self._league.entrants
        if result.job.fresh:
            self._played.add(result.job)
        elif result.gaps is not None:
            if players not in self._tests:
                suspects = [at for at, bot in enumerate(players) if not entrants[bot].built_in]
                alpha = FALSE_ALARM_CHANCE / comb(len(entrants), 2)
                self._tests[players] = ShowingTest(suspects, alpha)
            self._tests[players].add(result.gaps)

    def plan(self, kept: Sequence[int]) -> None:
        """Either bot of a pairing that fails the test may be the cause, so both play again."""
        entrants = self._league.entrants
        failed = (players for players, test in self._tests.items() if test.culprit() is not None)
        doubted = {bot for players in failed for bot in players if not entrants[bot].built_in}
        self._pairings = [pair for pair in combinations(kept, 2) if doubted.intersection(pair)]

    def jobs(self) -> Iterator[PairingJob]:
        """Those that are still to be played."""
        for sitting in self._league.schedule.sittings if self._pairings else ():
            for players in self._pairings or ():
                if (job := PairingJob(sitting, players, fresh=True)) not in self._played:
                    yield job

    def culprits(self) -> tuple[str, ...]:
        """The names of the bots that gained by it."""
        seats = ((players, test.culprit()) for players, test in self._tests.items())
        found = {players[seat] for players, seat in seats if seat is not None}
        return tuple(sorted(self._league.entrants[bot].name for bot in found))


def memory_warning(culprits: Sequence[str], replayed: bool) -> str:
    """What to add to a league's verdict, with a space before it."""
    if not culprits:
        return ""
    names = " and ".join(map(printable, culprits))
    cause = f" {names} {'seems' if len(culprits) == 1 else 'each seem'} to remember deals: {CAUSE}."
    if replayed:
        return f"{cause} So its pairings were played again, with each deal shown only once."
    return f"{cause} Do not trust this ranking: resume the league, to have those pairings replayed."

"""Runs a review, and says what it can and cannot tell."""

from collections.abc import Iterator, Sequence
from statistics import median

from feltwork.analysis.leaks.findings import FEWEST_DEPARTURES, Findings, KeepExample, find
from feltwork.analysis.leaks.groups import uncapitalised
from feltwork.analysis.leaks.result import LeaksResult
from feltwork.analysis.leaks.totals import Reviewed, ReviewTotals
from feltwork.arena.run_loop import RunLoop
from feltwork.arena.schedule import Schedule
from feltwork.arena.tally import Tally
from feltwork.stats.scoreboard import Scoreboard
from feltwork.stats.showings import CAUSE
from feltwork.text import count


class Review(Tally[Reviewed]):
    """Adds up one player's sittings, and makes the report."""

    def __init__(
        self, schedule: Schedule, player: str, game: str, against: Sequence[str] = ()
    ) -> None:
        super().__init__(schedule, Scoreboard(1, None), scale=1.0, aivat=False)
        self._player, self._game, self._against = player, game, tuple(against)
        self._totals = ReviewTotals()
        self.notes: list[str] = []
        self._unrepeated = ""

    def add(self, sitting: Reviewed) -> bool:
        self._totals.add(sitting.stats)
        self._unrepeated = self._unrepeated or sitting.unrepeated
        return super().add(sitting)

    def result(self, run: RunLoop, keep: KeepExample) -> LeaksResult:
        total = self._totals.total
        found = find(self._totals, keep)
        return LeaksResult(
            player=self._player,
            against=self._against,
            game=self._game,
            reference=" and ".join(sorted(total.references, reverse=True)),
            verdict=self._verdict(found) + self._memory_warning(),
            leaks=found.leaks,
            notes=(*self.notes, *self._limits(found)),
            winnings=self._totals.winnings(),
            hands=total.hands,
            decisions=total.decisions,
            departures=total.made.total(),
            groups=len(found.margins),
            margin=max(found.margins, default=None),
            seconds=run.checkpoint.seconds,
            seed=run.seed,
            faults=tuple(self.faults),
            disqualified=self.disqualified,
            interrupted=run.interrupted,
        )

    def _verdict(self, found: Findings) -> str:
        player, hands = self._player, count(self._totals.total.hands, "hand")
        if self.disqualified:
            return f"{self.disqualified} was disqualified after {hands}."
        if found.leaks:
            leaks, first = count(len(found.leaks), "leak"), found.leaks[0].text.partition(": ")[0]
            return f"{player} has {leaks}. The costliest: {uncapitalised(first)}."
        if not found.margins:
            return f"{hands} cannot tell whether {player} has a leak."
        return f"No leak of {player} stands out from the noise in {hands}."

    def _memory_warning(self) -> str:
        if not self._unrepeated:
            return ""
        return (
            f" Do not trust the costs, which come from playing hands again: {self._unrepeated} "
            f"chose otherwise on a second showing. Either its dice are unseeded, or {CAUSE}. "
            "The winnings count first showings alone."
        )

    def _limits(self, found: Findings) -> Iterator[str]:
        total = self._totals.total
        if found.suspect:
            yield found.suspect
        if found.margins:
            yield (
                f"Noise can hide a leak of about {median(found.margins):,.1f} bb/100, and in the "
                f"noisiest spot {found.margins[-1]:,.1f}. Four times the hands would halve that."
            )
        elif total.decisions:
            yield (
                f"Too few hands to judge the play: {count(total.decisions, 'decision')} had "
                f"{count(total.made.total(), 'departure')} from the reference, and a test needs "
                f"{FEWEST_DEPARTURES} of one kind. The winnings say what happened, not why."
            )
        if any(not leak.measured for leak in found.leaks):
            yield (
                "A record cannot show how the others would have answered a different choice, so a "
                "model learned from these hands stood in. The intervals leave its error out."
            )
        if total.unfollowed:
            yield (
                f"The engine cannot follow {count(total.unfollowed, 'hand')}, as with a fold out "
                "of turn. Only their winnings count."
            )
        if total.void:
            yield (
                f"A bot faulted when {count(total.void, 'hand')} took another course. "
                "Those count as no gain, so the costs may be off."
            )

"""The one loop behind every kind of run: hand out jobs, and save and add up their results."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import chain
from typing import Any, Generic, Self, TypeVar

from feltwork.arena.executor import open_executor
from feltwork.arena.run_options import RunOptions
from feltwork.arena.saving.checkpoint import Checkpoint
from feltwork.arena.saving.recording import Recording
from feltwork.entrants.entrant import Entrant
from feltwork.history.phh.writer import PhhsWriter
from feltwork.interrupts import Interrupted
from feltwork.stats.scoreboard import CurvePoint
from feltwork.store.database import Location
from feltwork.workers.pool import Job, Pool, Result
from feltwork.workers.referee import Referee

Report = TypeVar("Report")


class Totals(Generic[Job, Result]):
    """What a kind of run adds up. Results come in the order of their jobs, on any workers."""

    def jobs(self) -> Iterator[Job]:
        """Those that are left to play. They are drawn ahead of the results."""
        raise NotImplementedError

    def add(self, result: Result) -> bool:
        """Count a result. False drops the jobs in play, and has `jobs` asked again."""
        raise NotImplementedError

    def progress(self) -> tuple[int, int]:
        """How much is done, and how much there is in all."""
        raise NotImplementedError

    def wants(self, job: Job) -> bool:
        """Whether a job that was drawn earlier is still worth playing."""
        return True

    def screened(self, result: Result) -> Result | None:
        """What to save and count of a fresh result, if anything."""
        return result

    def hands(self, result: Result) -> Sequence[str]:
        """The hands of a result that are to be kept, each as PHH."""
        return ()


class RunLoop:
    """Use in a `with` block, which ends in `finish`. Unless it ends well, the run can resume."""

    def __init__(
        self,
        command: str,
        options: RunOptions,
        players: Sequence[Entrant],
        settings: Mapping[str, object],
    ) -> None:
        """`settings` are all that decide the result, beside the players and the seed."""
        self._command, self._options, self._players = command, options, players
        self.checkpoint = Checkpoint(
            command, players, options.seed, settings, options.state, options.resume
        )
        self.seed = self.checkpoint.seed
        self.recording: Recording | None = None
        self.interrupted = False

    def record(self, rules: object, arguments: Sequence[str] | None = None, **flags: Any) -> None:
        """Keep the run in the store, if the options say so. The arguments are `Recording`'s."""
        if self._options.recorded:
            self.recording = Recording(
                self._options.db,
                self._command,
                self._players,
                rules,
                self.checkpoint,
                arguments,
                flags,
            )

    def __enter__(self) -> Self:
        self.checkpoint.__enter__()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.checkpoint.__exit__(kind)

    def run_jobs(
        self,
        work: Callable[[Job, Referee], Result],
        totals: Totals[Job, Result],
        save: Location = None,
        store_hands: bool = False,
    ) -> None:
        """Add up the saved results, and then play the jobs that are left.

        The hands go to the file `save`, and with `store_hands` to the run's record.
        """
        options = self._options

        def tick(in_play: int) -> None:
            if options.progress:
                done, total = totals.progress()
                options.progress(min(done + in_play, total), total)

        def add(result: Result) -> bool:
            jobs_stand = totals.add(result)
            if file:
                file.write(totals.hands(result))
            if self.recording and store_hands:
                self.recording.write(totals.hands(result))
            return jobs_stand

        with ExitStack() as stack:
            file = None if save is None else stack.enter_context(PhhsWriter(save))
            executor = stack.enter_context(
                open_executor(options.workers, options.cluster, options.debug)
            )
            for saved in self.checkpoint.replay():
                add(saved)
                tick(0)
            while not self.interrupted and (first := next(jobs := totals.jobs(), None)):
                with executor(work) as pool:
                    pool.wanted = totals.wants
                    results = map(totals.screened, pool.results(chain([first], jobs), tick))
                    finished = all(map(add, self._saving(results, pool)))
                self.interrupted = pool.interrupted
                if finished:
                    return

    def run_one_job(self, work: Callable[[int, Referee], Result], length: int) -> Result | None:
        """For a run that cannot be cut up. `work` gets the seed. None if it handed nothing in."""
        progress = self._options.progress
        tick = (lambda done: progress(done, length)) if progress else None
        with Pool(work, 0 if self._options.debug else 1) as pool:
            result = next(pool.results([self.seed], tick), None)
        self.interrupted = pool.interrupted
        return result

    def finish(
        self,
        report: Report,
        curve: Sequence[CurvePoint] = (),
        then: Callable[[], None] | None = None,
    ) -> Report:
        """Record the run's result and return it, or after a stop raise Interrupted with it.

        `then` writes the run's other files. It comes second, so its failure costs no record.
        """
        if self.recording:
            report = self.recording.finish(report, curve)
        if then:
            then()
        if self.interrupted:
            raise Interrupted(report)
        return report

    def _saving(
        self, results: Iterator[Result | None], pool: Pool[Any, Result]
    ) -> Iterator[Result]:
        for result in results:
            if result is not None:
                if not pool.stopping:
                    self.checkpoint.add(result)
                yield result

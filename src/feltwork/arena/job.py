"""The wrapper around every job that a worker plays."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from feltwork.arena.hand_loop import Disqualified
from feltwork.seeds import global_generators
from feltwork.workers.fault import Foul
from feltwork.workers.global_seeds import seeds_contained
from feltwork.workers.referee import Referee, Stopped


@contextmanager
def job_scope(
    referee: Referee, seed: int, note: Callable[[Foul], None] | None = None
) -> Iterator[None]:
    """Seeds the global generators, and ends the block quietly at a stop or a disqualification.

    The job then hands in the deals that it finished. If the block runs to its end, any fatal call
    that an earlier try met and this one did not is passed to `note`, or without that is raised.
    """
    with suppress(Disqualified, Stopped), global_generators(seed), seeds_contained():
        yield
        for foul in referee.unmet_fouls():
            if note is None:
                raise foul
            note(foul)

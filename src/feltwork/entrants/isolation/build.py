"""Runs a submission's build command once, whichever worker comes to it first."""

import fcntl
import shlex
from dataclasses import replace
from pathlib import Path
from time import monotonic

from feltwork.entrants.isolation.bot_process import BotProcess, ForkServerHandle
from feltwork.entrants.isolation.limits import Limits
from feltwork.entrants.isolation.spawn_request import SpawnRequest
from feltwork.entrants.program import Program
from feltwork.entrants.submissions.submission import Submission
from feltwork.errors import InputError
from feltwork.text import printable

BUILD_MEMORY_MB = 4_096  # at least, since a compiler needs more than most bots
_BUILT = "built"


def build_once(
    submission: Submission, limits: Limits, request: SpawnRequest, server: ForkServerHandle
) -> None:
    """Raises InputError if the build fails or runs out of time, now or at an earlier call.

    `request` is that of the bot's own process, whose folder and log the build shares.
    """
    with Path(f"{submission.copy}.build").open("a+", errors="replace") as record:
        fcntl.flock(record, fcntl.LOCK_EX)
        record.seek(0)
        if not (outcome := record.read()):
            outcome = _build(submission, limits, request, server)
            record.write(outcome)
    if outcome != _BUILT:
        raise InputError(outcome)


def _build(
    submission: Submission, limits: Limits, request: SpawnRequest, server: ForkServerHandle
) -> str:
    request = replace(
        request,
        command=Program(submission.build, submission.folder).argv,
        imports=(),
        memory_mb=max(limits.memory, BUILD_MEMORY_MB),
        speaks_protocol=False,
        quotes_output=True,
    )
    process = BotProcess(server, request)
    cause = process.end(monotonic() + limits.build_time)
    if cause and process.succeeded:
        return _BUILT
    why = f"failed. {cause}" if cause else f"did not end within {limits.build_time:g} s."
    return f"Its build, {printable(shlex.join(submission.build))}, {why}"

"""The life of one bot's process, from the fork server's fork on."""

import gc
import io
import os
import random
import resource
import signal
import sys
import traceback
from contextlib import suppress
from types import FrameType
from typing import NoReturn

from feltwork.entrants.isolation.load_request import LoadRequest
from feltwork.entrants.isolation.process_tree import data_bytes
from feltwork.entrants.isolation.spawn_request import SpawnRequest, out_of_memory
from feltwork.errors import InputError
from feltwork.games.bot import Player
from feltwork.interrupts import ENDING_SIGNALS
from feltwork.net.client import ProtocolClient
from feltwork.net.lines import Line
from feltwork.net.messages import BASES, GameName, game_of, pack
from feltwork.seeds import seed_global_generators
from feltwork.workers import processes
from feltwork.workers.fault import Foul, is_harness, own_traceback, whereabouts
from feltwork.workers.prints import prints_to_stderr
from feltwork.workers.referee import MoveTimeout, Referee, new_shared_status
from feltwork.workers.worker import forbid_breakpoints

CANNOT_RUN = 127  # as a shell's status
UNTOUCHED_MB = 64  # asked for but not used, as by threads' stacks and NumPy's BLAS buffers
REQUEST_LIMIT_BYTES = 1 << 32
_READING, _WRITING = 3, 4


def run_child(request: SpawnRequest, reading: int, writing: int, output: int) -> NoReturn:
    """The protocol runs over `reading` and `writing`, and all other output goes to `output`."""
    status = 1
    try:
        os.setpgid(0, 0)
        processes.die_with_parent()
        processes.adopt_orphans()
        signal.set_wakeup_fd(-1)
        for number in (*ENDING_SIGNALS, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if request.command:
            standard = (reading, writing) if request.speaks_protocol else (0, output)
            _keep_only(*standard, output)
            _exec(request)
        _keep_only(0, output, output, reading, writing)
        os.chdir(request.folder)
        forbid_breakpoints()
        with prints_to_stderr():
            _serve(request.memory_mb)
        status = 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def _keep_only(*descriptors: int) -> None:
    """Renumber them from 0, and close the rest: those are the fork server's and other bots'."""
    for number, copy in enumerate([os.dup(descriptor) for descriptor in descriptors]):
        os.dup2(copy, number, inheritable=number < _READING)
    os.closerange(len(descriptors), max(map(int, os.listdir("/dev/fd"))) + 1)


def _exec(request: SpawnRequest) -> NoReturn:
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # which Python ignores
        signal.signal(number, signal.SIG_DFL)
    try:
        os.chdir(request.folder)
        os.execvp(request.command[0], request.command)
    except OSError as error:
        print(f"Cannot run {request.command[0]}: {error.strerror}.", file=sys.stderr, flush=True)
    os._exit(CANNOT_RUN)


def _serve(memory_mb: int | None) -> None:
    line = Line(_READING, _WRITING, REQUEST_LIMIT_BYTES)
    with suppress(Foul, MoveTimeout):  # the worker has hung up, or given up
        first_line = line.receive() or b""
        # This refuses one huge request at once. The fork server's check counts children as well.
        if memory_mb and (held := data_bytes()):
            _cap_memory(held + ((memory_mb + UNTOUCHED_MB) << 20))
        try:
            client = _ChildClient(line, LoadRequest.decode(first_line), memory_mb)
        except InputError as error:
            _cap_memory(None)
            why = str(error)
            if memory_mb and isinstance(getattr(error.__context__, "__cause__", None), MemoryError):
                why = f"{why.rstrip()} {out_of_memory(memory_mb)}"
            line.send(pack({"error": why, "kind": "refused"}))
            while line.receive() is not None:
                pass
        else:
            client.run()
            client.flush_files()


def _cap_memory(limit_bytes: int | None) -> None:
    hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    with suppress(ValueError):  # a lower limit is in force
        resource.setrlimit(resource.RLIMIT_DATA, (limit_bytes or hard, hard))


class _ChildClient(ProtocolClient):
    """Loads the bot before the hello, which says what game it plays."""

    def __init__(self, line: Line, request: LoadRequest, memory_mb: int | None) -> None:
        self._memory_mb = memory_mb
        signal.signal(signal.SIGUSR1, _interrupt)
        seed_global_generators(request.seed)
        self._bot, self._referee = request.bot, Referee(new_shared_status())
        self._referee.allow(request.seconds)
        base = BASES[request.game]
        self._class = self._bot.load(base, 0, self._referee)
        game: GameName = game_of(base if issubclass(self._class, base) else self._class)
        super().__init__(line, game, self._build)

    def flush_files(self) -> None:
        """The process ends without Python's own clearing up, which would flush the bot's files."""
        self._tables.clear()
        for thing in gc.get_objects():
            if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
                with suppress(OSError, ValueError):
                    thing.flush()

    def blame(self, error: BaseException) -> Foul:
        if isinstance(error, MoveTimeout):
            return Foul("timeout", whereabouts(error))
        if isinstance(error, MemoryError) and self._memory_mb:
            _cap_memory(None)  # the report needs some, and then the process is ended
            return Foul("exit", f"{out_of_memory(self._memory_mb)} {whereabouts(error)}", True)
        return Foul("exit" if isinstance(error, SystemExit) else "exception", own_traceback(error))

    def _build(self, rng: random.Random) -> Player:
        try:
            return self._bot.build(self._class, BASES[self._game], rng, 0, self._referee)
        except Foul as foul:
            if isinstance(cause := foul.__cause__, MemoryError | MoveTimeout):
                raise self.blame(cause) from None
            raise


def _interrupt(_: int, frame: FrameType | None) -> None:
    """Unwind the bot's call, unless it has just answered."""
    while frame and frame.f_code is not _serve.__code__:
        if not is_harness(frame.f_code.co_filename):
            raise MoveTimeout
        frame = frame.f_back

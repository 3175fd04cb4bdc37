"""One player of a run, and how fresh instances of its bot are made."""

import os
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from feltwork.bots import BUILT_IN
from feltwork.entrants.bot_file import BotFile
from feltwork.entrants.isolation.limits import Isolate, Limits, read_limits
from feltwork.entrants.isolation.logs import plan_logs
from feltwork.entrants.isolation.proxy import Launch, game_played, start
from feltwork.entrants.loader import BotLoader
from feltwork.entrants.loader import Seated as Seated
from feltwork.entrants.program import Program
from feltwork.entrants.submissions.submission import Submission
from feltwork.errors import InputError
from feltwork.games.bot import Player
from feltwork.games.rules import Rules
from feltwork.net.messages import BASES, game_of
from feltwork.text import printable
from feltwork.workers.fault import Foul
from feltwork.workers.global_seeds import as_one_call
from feltwork.workers.referee import Referee

LOAD_SECONDS = 20.0  # for a bot's imports, and again for its `__init__`, unless a move has longer


@dataclass(frozen=True)
class Entrant(BotLoader):
    """One player of a run. Making it runs none of the bot's code; `load` and `seat` do."""

    limits: Limits | None = None  # if it is isolated
    log: str = field(default="", compare=False, repr=False)  # the file for its output
    submission: Submission | None = None  # if it came as a folder or a zip

    nameable: ClassVar[bool] = True  # a command line can seat it again

    @property
    def entry_file(self) -> Path | None:
        """The bot's own file as the user named it, and not a working copy of it."""
        if self.submission:
            return self.submission.file
        if isinstance(self.source, BotFile):
            return self.source.path
        program = isinstance(self.source, Program)
        return Path(os.path.relpath(self.file)) if program and self.file else self.file

    @property
    def apart(self) -> bool:
        """Whether each instance has a process of its own. A submission needs one for its folder."""
        return bool(self.limits or self.submission) or isinstance(self.source, Program)

    @property
    def built_in(self) -> bool:
        """Whether it is one of feltwork's own bots, which keep nothing outside their instance."""
        return isinstance(self.source, str) and self.source in BUILT_IN.values()

    def load(self, base: type[Player], player: int, referee: Referee) -> type[Player]:
        """The bot's class, of either game. A bot that cannot be loaded refuses the run.

        For a bot that runs apart, this is only the base class of its game.
        """
        if not self.apart:
            return super().load(base, player, referee)
        return BASES[
            referee.wait_for(player, partial(game_played, self._launch(), referee), game_of(base))
        ]

    def seat(self, base: type[Seated], rng: random.Random, player: int, referee: Referee) -> Seated:
        """A new instance. Raises Foul if its `__init__` fails or it lacks a method."""
        if not self.apart:
            with as_one_call():
                return self.build(self.load(base, player, referee), base, rng, player, referee)
        proxy = referee.wait_for(
            player, partial(start, self._launch(), referee, game_of(base)), rng
        )
        if not isinstance(proxy, base):
            raise self._misfit(base)
        return proxy

    def _launch(self) -> Launch:
        bot = BotLoader(self.name, self.source, self.options)
        return Launch(bot, self.limits, self.log, self.submission)


def isolated(
    players: Sequence[Entrant], isolate: Isolate, debug: bool = False, resume: bool = False
) -> list[Entrant]:
    """The players of a run under its `isolate` argument. A debugger needs them in this process."""
    if (limits := read_limits(isolate)) is None or debug:
        return list(players)
    logs = plan_logs([player.name for player in players], limits.logs, keep=resume)
    return [replace(p, limits=limits, log=log) for p, log in zip(players, logs, strict=True)]


def check_table(players: Sequence[object], betting: str | None = None) -> None:
    """Refuse a blueprint for another table or betting, before any seat is taken.

    A player on its own is bound for a table that is not known yet.
    """
    for player in (each for each in players if isinstance(each, Entrant)):
        if player.source == BUILT_IN["nash"] and (file := dict(player.options).get("file")):
            from feltwork.bots.nash import check_file  # NumPy and the solvers, only if needed

            check_file(str(file), len(players) if len(players) > 1 else None, betting)


def notes_on_rules(players: Sequence[Entrant], rules: object, seats: int) -> tuple[str, ...]:
    """What a report must say if `nash` plays at so many `seats` under rules far from its own."""
    files = [dict(each.options).get("file") for each in players if each.source == BUILT_IN["nash"]]
    if not files or not isinstance(rules, Rules):
        return ()
    from feltwork.bots.nash import load_file
    from feltwork.solvers.playing.unsolved import unsolved_rules

    setup = rules.setup(rules.stacks(seats))
    notes = (unsolved_rules(setup, load_file(str(file)).stack if file else None) for file in files)
    return tuple(dict.fromkeys(filter(None, notes)))


def seat_or_refuse(
    bot: Entrant, base: type[Seated], rng: random.Random, referee: Referee
) -> Seated:
    """As `seat`, where a bot that cannot start refuses the game before anyone has waited for it."""
    try:
        return bot.seat(base, rng, 0, referee)
    except Foul as foul:
        why = foul.message.splitlines()[-1]
        raise InputError(f"Cannot start {printable(bot.name)}. {why}") from None

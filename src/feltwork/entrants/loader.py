"""Loads a bot's class, and makes instances of it, in this process."""

import random
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from inspect import getattr_static, getsourcefile
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeVar

from feltwork.entrants.adapters.pypokerengine import adapted, is_player_class
from feltwork.entrants.bot_file import MODULE_PREFIX, BotFile
from feltwork.entrants.options import arguments
from feltwork.entrants.program import Program
from feltwork.errors import InputError
from feltwork.games.bot import BitBot, Bot, Player, overrides
from feltwork.text import printable
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

NEEDED_METHODS: dict[type, tuple[str, ...]] = {Bot: ("act",), BitBot: ("bet", "agree")}

Seated = TypeVar("Seated", bound=Player)


@dataclass(frozen=True)
class BotLoader:
    """All that it takes to make a bot. It is what a bot's own process is sent."""

    name: str
    source: BotFile | Program | str | type[Player]  # a string is `module:Class`
    options: Mapping[str, str] = field(default_factory=dict)

    @property
    def file(self) -> Path | None:
        """The bot's own file. A built-in bot has none, nor has a class typed at a prompt."""
        if isinstance(source := self.source, BotFile):
            return Path(source.code.co_filename)
        if isinstance(source, type):
            with suppress(OSError, TypeError):
                return Path(getsourcefile(source))  # type: ignore[arg-type]
        return source.file if isinstance(source, Program) else None

    def load(self, base: type[Player], player: int, referee: Referee) -> type[Player]:
        """The bot's class, of either game. Raises InputError if it cannot be loaded."""
        try:
            return referee.call(player, self._class, base)
        except Foul as foul:
            raise self._refusal(foul) from None

    def build(
        self,
        bot: type[Player],
        base: type[Seated],
        rng: random.Random,
        player: int,
        referee: Referee,
    ) -> Seated:
        """An instance of the class that `load` gave. Raises Foul if its `__init__` fails."""
        if not issubclass(bot, base):
            raise self._misfit(base)
        for method in NEEDED_METHODS[base]:
            if not overrides(bot, base, method):
                raise Foul("illegal", f"{bot.__name__} has no {method} method.", player=player)
        try:
            return referee.call(player, partial(self._build, bot), rng)
        except Foul as foul:
            if isinstance(foul.__cause__, InputError):
                raise self._refusal(foul) from None
            raise

    def _misfit(self, base: type[Player]) -> InputError:
        game = "BitPoker, not hold'em" if base is Bot else "hold'em, not BitPoker"
        return InputError(f"{printable(self.name)} plays {game}.")

    def _class(self, base: type[Player]) -> type[Player]:
        if isinstance(self.source, BotFile):
            return self.source.load(base)
        bot = resolve_name(self.source) if isinstance(self.source, str) else self.source
        if is_player_class(bot):
            return adapted(bot)
        if not (isinstance(bot, type) and issubclass(bot, Bot | BitBot)):
            raise InputError("It does not extend feltwork.Bot or feltwork.BitBot.")
        return bot

    def _build(self, bot: type[Seated], rng: random.Random) -> Seated:
        instance = bot.__new__(bot)
        object.__setattr__(instance, "rng", rng)  # it may be a frozen dataclass
        bot.__init__(instance, **arguments(bot, self.options))
        _copy_class_state(instance)
        return instance

    def _refusal(self, foul: Foul) -> InputError:
        error, why = foul.__cause__, foul.message
        if error and foul.kind != "timeout":
            text = error.msg if isinstance(error, SyntaxError) else str(error)
            why = text if isinstance(error, InputError) else f"{type(error).__name__}: {text}"
            if isinstance(self.source, BotFile):
                why = self.source.place_of(error) + why
        return InputError(f"Cannot load {printable(self.name)}. {why}")


def _copy_class_state(instance: Player) -> None:
    """An imported class outlives the sitting, so each instance gets its own lists, dicts and sets.

    Names in capitals are taken for constants, which may be large.
    """
    bot = type(instance)
    for owner in bot.__mro__:
        if owner.__module__.startswith(MODULE_PREFIX):
            continue
        for name, value in list(vars(owner).items()):
            if name.isupper() or name.startswith("__") or not isinstance(value, list | dict | set):
                continue
            if getattr_static(instance, name) is value:
                with suppress(TypeError):  # it holds something that cannot be copied
                    object.__setattr__(instance, name, deepcopy(value))

"""Loads a bot's class, and makes instances of it, in this process."""

import random
from collections.abc import Mapping
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import dataclass, field
from functools import partial
from inspect import getattr_static, getsourcefile
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeVar, cast

from feltwork.entrants.adapters.pypokerengine import adapted, is_player_class
from feltwork.entrants.bot_file import MODULE_PREFIX, BotFile
from feltwork.entrants.bot_object import BotObject, FunctionBot
from feltwork.entrants.options import arguments
from feltwork.entrants.program import Program
from feltwork.errors import InputError
from feltwork.games.bot import BitBot, Bot, Player, overrides
from feltwork.games.learning.batch_bot import BatchBot, is_batched
from feltwork.seeds import global_generators
from feltwork.text import printable
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

NEEDED_METHODS: dict[type, tuple[str, ...]] = {Bot: ("act",), BitBot: ("bet", "agree")}

Seated = TypeVar("Seated", bound=Player)


@dataclass(frozen=True)
class BotLoader:
    """All that it takes to make a bot. It is what a bot's own process is sent."""

    name: str
    source: BotFile | BotObject | Program | str | type[Player]  # a string is `module:Class`
    options: Mapping[str, str] = field(default_factory=dict)
    # By options: a BatchBot that this process has made, so that its weights are loaded only once.
    _made: dict[str, BatchBot] = field(
        default_factory=dict, compare=False, repr=False, kw_only=True
    )

    @property
    def file(self) -> Path | None:
        """The bot's own file. A built-in bot has none, nor has a class typed at a prompt."""
        if isinstance(source := self.source, BotFile):
            return Path(source.code.co_filename)
        if isinstance(source, type | BotObject):
            with suppress(OSError, TypeError):
                code = source.code if isinstance(source, BotObject) else source
                return Path(getsourcefile(code))  # type: ignore[arg-type]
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
            return cast(Seated, referee.call(player, partial(self._build, bot), rng))
        except Foul as foul:
            if isinstance(foul.__cause__, InputError):
                raise self._refusal(foul) from None
            raise

    def _misfit(self, base: type[Player]) -> InputError:
        game = "BitPoker, not hold'em" if base is Bot else "hold'em, not BitPoker"
        return InputError(f"{printable(self.name)} plays {game}.")

    def _class(self, base: type[Player]) -> type[Player]:
        if (made := self._made.get(repr(self.options))) is not None:
            return type(made)
        if isinstance(self.source, BotFile):
            return self.source.load(base)
        if isinstance(self.source, BotObject):
            return self.source.bot_class
        bot = resolve_name(self.source) if isinstance(self.source, str) else self.source
        if is_player_class(bot):
            return adapted(bot)
        if not (isinstance(bot, type) and issubclass(bot, Bot | BitBot)):
            raise InputError("It does not extend feltwork.Bot or feltwork.BitBot.")
        return bot

    def _build(self, bot: type[Seated], rng: random.Random) -> Player:
        if not is_batched(bot):
            return self._new(bot, rng)
        if (key := repr(self.options)) not in self._made:
            with global_generators(0):  # whichever sitting a worker begins with
                self._made[key] = cast(BatchBot, self._new(bot, random.Random(0)))
        made = _with_rng(self._made[key], rng)
        instance = copy(made)
        vars(instance)["decide"] = made.decide  # so that what it loads later is shared too
        return instance

    def _new(self, bot: type[Player], rng: random.Random) -> Player:
        if not isinstance(self.source, BotObject):
            return _initialised(bot, rng, **arguments(bot, self.options))
        given = self.source.copy()
        if isinstance(given, Player):
            if self.options:
                raise InputError("An instance takes no options. Pass its class, or a partial.")
            return _with_rng(given, rng)
        options = arguments(given, self.options)
        if bot is FunctionBot:
            return _initialised(bot, rng, partial(given, **options) if options else given)
        return _initialised(given.func, rng, *given.args, **given.keywords | options)

    def _refusal(self, foul: Foul) -> InputError:
        error, why = foul.__cause__, foul.message
        if error and foul.kind != "timeout":
            text = error.msg if isinstance(error, SyntaxError) else str(error)
            why = text if isinstance(error, InputError) else f"{type(error).__name__}: {text}"
            if isinstance(self.source, BotFile):
                why = self.source.place_of(error) + why
        return InputError(f"Cannot load {printable(self.name)}. {why}")


def _with_rng(instance: Seated, rng: random.Random) -> Seated:
    object.__setattr__(instance, "rng", rng)  # it may be a frozen dataclass
    return instance


def _initialised(bot: type[Player], rng: random.Random, /, *args: Any, **options: Any) -> Player:
    instance = _with_rng(bot.__new__(bot), rng)
    bot.__init__(instance, *args, **options)
    _copy_class_state(instance)
    return instance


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

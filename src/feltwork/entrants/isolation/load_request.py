"""The first line to a Python bot's process: which bot to load.

It is a pickle, which goes from the worker to the bot. Nothing that comes back is unpickled.
"""

import base64
import pickle
from dataclasses import dataclass

from feltwork.entrants.loader import BotLoader
from feltwork.errors import InputError
from feltwork.net.messages import GameName
from feltwork.text import printable
from feltwork.workers.pickling import pickled


@dataclass(frozen=True)
class LoadRequest:
    bot: BotLoader
    game: GameName  # that is offered
    seed: int  # of the global generators, while it loads
    seconds: float  # to load

    def encode(self) -> bytes:
        try:
            data = pickled(self)
        except Exception as error:
            raise InputError(
                f"Cannot send {printable(self.bot.name)} to a process of its own ({error}). "
                "Put it in a file."
            ) from None
        return base64.b64encode(data) + b"\n"

    @staticmethod
    def decode(line: bytes) -> "LoadRequest":
        try:
            request: LoadRequest = pickle.loads(base64.b64decode(line))
        except Exception as error:
            raise InputError(f"Cannot load a bot in a process of its own: {error!r}.") from None
        return request

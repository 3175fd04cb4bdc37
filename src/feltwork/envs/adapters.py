"""One table of a `VectorEnv`, as Gymnasium and PettingZoo want it. They load only when asked."""

from collections.abc import Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from feltwork.entrants.specs import BotSpec
from feltwork.envs.vector import VectorEnv
from feltwork.errors import InputError
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.envs.gym import GymEnv
    from feltwork.envs.zoo import PettingZooEnv


def gym_env(against: Iterable[BotSpec] = ("nash",), **options: Any) -> "GymEnv":
    """A Gymnasium environment for one learner. An episode is a hand, and its reward in big blinds.

    `info["action_mask"]` and the method `action_masks` say which actions are open. A masked one is
    played as a check or a fold, and `info["masked_action"]` is then true.

    Args:
        against: the 1 to 9 bots at the table, as `match` takes them.
        options: any of `VectorEnv`'s but `tables`.
    """
    _require("gymnasium")
    from feltwork.envs.gym import GymEnv

    table = VectorEnv(1, against=against, **options)
    if table.learners > 1:
        raise InputError(
            f"gym_env has one learner, so a table of {table.players} needs "
            f"{count(table.players - 1, 'bot')}. Write five of one as '5xnash'."
        )
    return GymEnv(table)


def pettingzoo_env(players: int | None = None, **options: Any) -> "PettingZooEnv":
    """A PettingZoo AEC environment. An episode is a hand, and its rewards are in big blinds.

    The agents are `player_0` and on, and the button moves on with each `reset`. An observation is
    a dict of `observation` and `action_mask`. A masked action raises IllegalActionError.

    Args:
        players: how many sit at the table, with any bots.
        options: any of `VectorEnv`'s but `tables`.
    """
    _require("pettingzoo")
    from feltwork.envs.zoo import PettingZooEnv

    return PettingZooEnv(VectorEnv(1, players, **{"move_button": True, **options}))


def _require(package: str) -> None:
    if not find_spec(package):
        raise InputError(f"This needs {package}. Install it with: pip install {package}")

"""A solved spot, and its file: the spot as JSON, the two ranges, and each chance in 16 bits."""

import json
import os
from collections.abc import Sequence
from dataclasses import InitVar, asdict, dataclass
from typing import Any

import numpy as np

from feltwork.cards.card import format_cards
from feltwork.cards.ranges import Range
from feltwork.checks import number, writable
from feltwork.games.rules import Rules
from feltwork.machine import pick_workers
from feltwork.solvers.postflop.memory import Footprint, fitting_tree
from feltwork.solvers.postflop.nodes import PostflopNode
from feltwork.solvers.postflop.places import TreePlace
from feltwork.solvers.postflop.spot import History, Spot, postflop_board
from feltwork.solvers.postflop.subgame import Subgame
from feltwork.solvers.solving import Solution
from feltwork.solvers.strategy_file import (
    SUFFIXES,
    Arrays,
    Location,
    damaged,
    load_arrays,
    save_arrays,
)

KIND = "post-flop solution"
_SETTINGS = ("bets", "raises", "reraises", "commit", "cap", "rake", "rake_cap")
_LARGEST_FIGURE = 1e15


@dataclass(frozen=True, kw_only=True)
class HoleLoss:
    """What one of a locked bot's holes makes, in big blinds from the start of the spot.

    Attributes:
        hole: as "AsKs".
        ev: as the bot plays it, against the best response.
        equilibrium: when both play the equilibrium of the same tree.
        cost: the difference, times the hole's share of the range. These add up to the bot's loss.
    """

    hole: str
    ev: float
    equilibrium: float
    cost: float


@dataclass(frozen=True, kw_only=True)
class BotLoss:
    """What a bot loses to its best response.

    Attributes:
        name: the bot's.
        player: "first" or "second".
        loss: in pots, beyond what an equilibrium would in its place.
        holes: all of its range, the costliest first.
    """

    name: str
    player: str
    loss: float
    holes: tuple[HoleLoss, ...]


@dataclass(frozen=True, kw_only=True)
class PostflopSolution(Solution):
    """A solved flop, turn or river. `value` and `exploitability` are in pots.

    `value` is what the first player wins beyond half of the pot. With locks, `exploitability` is
    what the players could gain where they are free.

    Attributes:
        bytes: the memory that the solve took.
        bot: what a locked bot loses, if there was one.
    """

    bytes: int
    bot: BotLoss | None = None
    solved: InitVar[tuple[Spot, Subgame]]

    def __post_init__(self, solved: tuple[Spot, Subgame]) -> None:
        vars(self)["_solved"] = solved  # not a field, so that `asdict` gives plain data

    def node(self, line: str | Sequence[str] = "") -> PostflopNode:
        """The node at the end of a line of moves and cards, as "check, bet 5, call, 2c"."""
        spot, subgame = parts_of(self)
        return PostflopNode(subgame, TreePlace(spot, subgame.tree, spot.root).follow(line))

    def save(self, path: Location) -> None:
        """Write a .npz file for `open_postflop`, of about a quarter of `bytes`."""
        writable(path, SUFFIXES)
        spot, subgame = parts_of(self)
        about = {
            "spot": _spot_data(spot),
            "symmetries": subgame.symmetries,
            "result": asdict(self) | {"out": None},
        }
        chances = np.empty(subgame.tables.chance_count, np.uint16)
        subgame.tables.write(subgame.trace, chances)
        arrays: Arrays = {
            "ranges": np.array(spot.ranges),
            "moves": subgame.tree.sizes,
            "chances": chances,
        }
        text = np.frombuffer(json.dumps(about).encode(), np.uint8)
        save_arrays(path, KIND, {"about": text, **arrays}, compress=False)


def parts_of(solution: PostflopSolution) -> tuple[Spot, Subgame]:
    """What was solved, and the tables."""
    solved: tuple[Spot, Subgame] = vars(solution)["_solved"]
    return solved


def open_postflop(path: Location) -> PostflopSolution:
    """Open a file that `solve_postflop(out=...)` or `PostflopSolution.save` wrote."""
    arrays = load_arrays(path, KIND, ["about", "ranges", "moves", "chances"])
    try:
        about = json.loads(arrays["about"].tobytes())
        spot, symmetries = _read_spot(about["spot"], arrays["ranges"]), about["symmetries"]
        footprint = Footprint(spot.board, spot.ranges, symmetries, compact=True)
        tree = fitting_tree(spot.game, spot.game.start, footprint)
        if not np.array_equal(tree.sizes, arrays["moves"]):
            raise ValueError
        subgame = Subgame(
            tree,
            spot.board,
            spot.ranges,
            rake=spot.rake_in_chips,
            symmetries=symmetries,
            compact=True,
            threads=pick_workers(None),
        )
        subgame.tables.read(arrays["chances"])
        result = _read_result(about["result"])
        return PostflopSolution(
            **result, game=spot.name, out=os.fspath(path), solved=(spot, subgame)
        )
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise damaged(path, KIND) from None


def _spot_data(spot: Spot) -> dict[str, Any]:
    rules, stacks, moves = spot.history
    return {
        "board": format_cards(spot.board),
        "history": {"rules": asdict(rules), "stacks": stacks, "moves": moves},
        "locks": spot.locks,
        "extra": list(spot.extra.items()),
        **{name: getattr(spot, name) for name in _SETTINGS},
    }


def _read_spot(data: dict[str, Any], ranges: Any) -> Spot:
    history, (first, second) = data["history"], ranges
    return Spot(
        board=postflop_board(data["board"]),
        ranges=(Range(first).weights, Range(second).weights),
        history=History(Rules(**history["rules"]), tuple(history["stacks"]), history["moves"]),
        locks=tuple(map(str, data["locks"])),
        extra={tuple(line): totals for line, totals in data["extra"]},
        **{name: data[name] for name in _SETTINGS},
    )


def _read_result(data: dict[str, Any]) -> dict[str, Any]:
    def figures(source: dict[str, Any], names: str) -> dict[str, Any]:
        bounds = (-_LARGEST_FIGURE, _LARGEST_FIGURE)
        return {name: number(name, source[name], *bounds) for name in names.split()}

    result = figures(data, "value exploitability seconds")
    result |= {name: int(data[name]) for name in ("iterations", "bytes")}
    result["interrupted"] = bool(data["interrupted"])
    if bot := data["bot"]:
        holes = tuple(
            HoleLoss(hole=str(each["hole"]), **figures(each, "ev equilibrium cost"))
            for each in bot["holes"]
        )
        name, player = str(bot["name"]), str(bot["player"])
        result["bot"] = BotLoss(name=name, player=player, **figures(bot, "loss"), holes=holes)
    return result

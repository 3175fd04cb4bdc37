"""`solve_river`: one no-limit river with one list of sizes, and its first two decisions."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwork._native import Betting
from feltwork.cards.card import CardsLike, format_cards, parse_board
from feltwork.cards.ranges import Range, RangeLike
from feltwork.errors import InputError
from feltwork.games.rules import Rules
from feltwork.machine import Progress
from feltwork.solvers.abstraction.betting import Abstraction
from feltwork.solvers.postflop.betting import CALL_MOVE, FOLD_MOVE
from feltwork.solvers.postflop.job import SubgameJob, target_or_default
from feltwork.solvers.postflop.lines import label, play
from feltwork.solvers.postflop.memory import Footprint, fitting_tree
from feltwork.solvers.postflop.nodes import hole_names
from feltwork.solvers.postflop.sizes import checked_sizes
from feltwork.solvers.postflop.spot import check_ranges, history_of
from feltwork.solvers.postflop.subgame import SAME_SUITS, Subgame
from feltwork.solvers.solving import Solution, run


@dataclass(frozen=True, kw_only=True)
class RiverSolution(Solution):
    """Amounts are in pots. The strategies map each action to each hole's chance of taking it."""

    first: dict[str, dict[str, float]]
    second: dict[str, dict[str, dict[str, float]]]  # after each action of the first player


def solve_river(
    board: CardsLike,
    first: RangeLike = "random",
    second: RangeLike = "random",
    *,
    pot: float = 10,
    stack: float = 40,
    sizes: Sequence[float] = (0.5, 1.0),
    target: float | None = None,
    iterations: int | None = None,
    progress: Progress | None = None,
) -> RiverSolution:
    """Solve a no-limit river. `solve_postflop` has more settings, and gives every decision.

    Args:
        board: five cards.
        first: the range of the first to act.
        second: the other's.
        pot: in big blinds.
        stack: what each has behind, in big blinds.
        sizes: in pots. A bet or first raise has one of these, or is all-in.
        target: the exploitability at which to stop, in pots. Default: 0.005.
        iterations: stop after so many, target or not.
        progress: called with the iterations done, and those planned.
    """
    if len(cards := parse_board(board)) != 5:
        raise InputError(f"A river has 5 cards, not {len(cards)}.")
    root = history_of(Rules(), cards, pot, stack).state
    check_ranges(cards, ranges := [Range(first).weights, Range(second).weights])
    game = Abstraction([[checked_sizes(sizes)] * 2])
    subgame = Subgame(
        fitting_tree(game, root, Footprint(cards, ranges, [SAME_SUITS])), cards, ranges
    )
    target = target_or_default(target, iterations)
    job, name = SubgameJob(subgame, root.pot, target), f"river {format_cards(cards)}"
    solution = run(job, name, target=target, iterations=iterations, progress=progress)

    def moves(state: Betting) -> list[int]:
        return [*([FOLD_MOVE] if state.to_call else []), CALL_MOVE, *game.totals(state)]

    def strategy(node: int, state: Betting) -> dict[str, dict[str, float]]:
        [held] = subgame.ranges[state.turn].nonzero()
        names = [hole_names()[hole] for hole in held]
        rows = zip(moves(state), subgame.strategy(node)[:, held].tolist(), strict=True)
        return {
            label(state, move, Rules.big_blind): dict(zip(names, row, strict=True))
            for move, row in rows
        }

    replies = {
        label(root, move, Rules.big_blind): strategy(node, play(root, move))
        for move, node in zip(moves(root), subgame.children(0), strict=True)
    }
    return RiverSolution(**vars(solution), first=strategy(0, root), second=replies)

"""The public ways to solve a game with CFR."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from feltwork.cards.card import CardsLike, format_cards, parse_board
from feltwork.cards.holes import HOLES
from feltwork.cards.ranges import Range, RangeLike
from feltwork.checks import number, one_of
from feltwork.errors import InputError
from feltwork.games.engine import opening
from feltwork.games.rules import MAX_STACK_BIG_BLINDS, Rules
from feltwork.machine import Progress, check_memory, pick_seed, pick_workers
from feltwork.models.reading import unblocked
from feltwork.solvers.abstraction.betting import Abstraction
from feltwork.solvers.cfr.solver import unblocked_reach
from feltwork.solvers.cfr.toy import TOYS
from feltwork.solvers.cfr.tree import estimate_rows
from feltwork.solvers.playing.river import River
from feltwork.solvers.saving import check_out, solve_and_save
from feltwork.solvers.solving import Solution, run
from feltwork.solvers.strategy_file import Location
from feltwork.solvers.training.jobs import BYTES_A_NODE, BYTES_A_NUMBER, BlueprintJob, ExactJob

BIG_BLIND = Rules.big_blind
TOY_TARGET_CHIPS = 0.0001
RIVER_TARGET_POTS = 0.005
BLUEPRINT_ITERATIONS = 10_000
MAX_SIZES = 20
SIZE_BOUNDS_POTS = (0.01, 100)


@dataclass(frozen=True, kw_only=True)
class RiverSolution(Solution):
    """Amounts are in pots. The strategies map each action to each hole's chance of taking it."""

    first: dict[str, dict[str, float]]
    second: dict[str, dict[str, dict[str, float]]]  # after each action of the first player


def solve_game(
    game: str,
    *,
    target: float | None = None,
    iterations: int | None = None,
    stack: float | None = None,
    sizes: Sequence[float] | None = None,
    out: Location | None = None,
    checkpoint: Location | None = None,
    resume: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Solve `kuhn` or `leduc`, in chips, or heads-up `limit` or `nolimit`, in big blinds."""
    one_of("game", game, [*TOYS, "limit", "nolimit"])
    if game != "nolimit" and (stack is not None or sizes is not None):
        raise InputError("The stack and the sizes are for nolimit only.")
    job: ExactJob | BlueprintJob
    if game in TOYS:
        if out is not None:
            raise InputError(f"No bot plays {game}, so there is no strategy to save.")
        job, name = ExactJob(TOYS[game].solver(), TOYS[game].deal()), game
        target = TOY_TARGET_CHIPS if target is None and iterations is None else target
    else:
        check_out(out, checkpoint)
        stack = number("The stack", 100 if stack is None else stack, 2, MAX_STACK_BIG_BLINDS)
        sizes, seed = None if sizes is None else _sizes(sizes), pick_seed(seed)
        rules = Rules(
            betting="limit" if game == "limit" else "nolimit", stack=round(stack * BIG_BLIND)
        )
        job = BlueprintJob(rules, sizes, seed, pick_workers(workers))
        name = f"{game}, stack {stack:g}, seed {seed}" + (f", sizes {sizes}" if sizes else "")
        iterations = BLUEPRINT_ITERATIONS if iterations is None else iterations
    solve = partial(
        run,
        job,
        name,
        target=target,
        iterations=iterations,
        checkpoint=checkpoint,
        resume=resume,
        progress=progress,
    )
    if isinstance(job, BlueprintJob):
        return solve_and_save(job, solve, lambda file: job.blueprint().save(file), out)
    return solve()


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
    """Solve a no-limit river. The pot, and the stack that each has behind, are in big blinds.

    A bet or first raise has one of `sizes`, in pots, or is all-in.
    """
    if len(cards := parse_board(board)) != 5:
        raise InputError(f"A river has 5 cards, not {len(cards)}.")
    half = round(number("The pot", pot, 2, MAX_STACK_BIG_BLINDS) * BIG_BLIND / 2)
    behind = round(number("The stack", stack, 0.01, MAX_STACK_BIG_BLINDS) * BIG_BLIND)
    ranges = [Range(each).weights * unblocked(cards) for each in (first, second)]
    if not all(each.any() for each in ranges):
        raise InputError("The board blocks every hole of a range.")
    state = opening(Rules(big_blind=BIG_BLIND, ante=half - BIG_BLIND).setup([half + behind] * 2))
    while state.street < 3:
        state = state.call()
    game = Abstraction([[_sizes(sizes)] * 2], unit=state.pot)
    [rows] = estimate_rows(game, state, 1)
    check_memory("This solve", rows * (len(HOLES) * BYTES_A_NUMBER + BYTES_A_NODE))
    river = River(cards, game, state, ranges)
    if unblocked_reach(river.deal, 0) @ river.deal.ranges[0] < 1e-6:
        raise InputError("Every hole of one range shares a card with every hole of the other.")
    job, name = ExactJob(river.solver, river.deal), f"river {format_cards(cards)}"
    target = RIVER_TARGET_POTS if target is None and iterations is None else target
    solution = run(job, name, target=target, iterations=iterations, progress=progress)
    names = [format_cards(hole) for hole in HOLES]

    def named(node: int, actions: Sequence[str], player: int) -> dict[str, dict[str, float]]:
        held = ranges[player].nonzero()[0].tolist()
        rows = zip(actions, river.strategy(node).tolist(), strict=True)
        return {action: {names[at]: row[at] for at in held} for action, row in rows}

    bets = game.totals(state)
    openings = ["check", *(f"bet {total / BIG_BLIND:g}" for total in bets)]
    answers = [openings] + [
        ["fold", "call", *(f"raise to {total / BIG_BLIND:g}" for total in game.totals(faced))]
        for faced in map(state.raise_to, bets)
    ]
    replies = zip(openings, river.children(0), answers, strict=True)
    return RiverSolution(
        **vars(solution),
        first=named(0, openings, 0),
        second={action: named(node, actions, 1) for action, node, actions in replies},
    )


def _sizes(sizes: Sequence[float]) -> list[float]:
    if not isinstance(sizes, list | tuple) or not 1 <= len(sizes) <= MAX_SIZES:
        raise InputError(f"The sizes are a list of 1 to {MAX_SIZES} numbers of pots.")
    return sorted(number("A size", size, *SIZE_BOUNDS_POTS) for size in sizes)

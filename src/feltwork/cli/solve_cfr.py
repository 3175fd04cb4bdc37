"""`feltwork solve kuhn|leduc|river|limit|nolimit|ring`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from feltwork.cli import flags, runs, solve_flags
from feltwork.cli.output import progress_bar, say, say_table, warn
from feltwork.errors import InputError
from feltwork.text import quote

if TYPE_CHECKING:
    from feltwork.solvers.solving import Solution

Sizes = Annotated[
    str | None, Option(metavar="POTS", help="Bets and raises besides all-in, as 0.5/1/2.")
]
Seed = Annotated[int, Option(help="Of the sampled boards.")]
SHARED = "target iterations checkpoint resume"


def toy(
    context: Context,
    target: solve_flags.Target = None,
    iterations: solve_flags.Iterations = None,
    checkpoint: solve_flags.Checkpoint = None,
    resume: solve_flags.Resume = False,
    json: flags.Json = False,
) -> None:
    from feltwork.solvers.training.games import solve_game

    with progress_bar("iterations") as progress:
        game = str(context.info_name)
        solution = solve_game(game, **runs.settings(context, SHARED), progress=progress)
    solve_flags.report(solution, json, "chips a hand")


def limit(
    context: Context,
    target: solve_flags.Target = None,
    iterations: solve_flags.Iterations = None,
    out: solve_flags.Out = None,
    checkpoint: solve_flags.Checkpoint = None,
    resume: solve_flags.Resume = False,
    seed: Seed = 0,
    workers: flags.Workers = None,
    json: flags.Json = False,
) -> None:
    """Solve a blueprint for heads-up limit hold'em."""
    _blueprint("limit", out, json, **runs.settings(context, f"{SHARED} seed workers"))


def nolimit(
    context: Context,
    stack: Annotated[float, Option(metavar="BB", help="Of each player.")] = 100,
    sizes: Sizes = None,
    target: solve_flags.Target = None,
    iterations: solve_flags.Iterations = None,
    out: solve_flags.Out = None,
    checkpoint: solve_flags.Checkpoint = None,
    resume: solve_flags.Resume = False,
    seed: Seed = 0,
    workers: flags.Workers = None,
    json: flags.Json = False,
) -> None:
    """Solve a blueprint for heads-up no-limit hold'em."""
    settings = runs.settings(context, f"{SHARED} seed workers stack")
    _blueprint("nolimit", out, json, **settings, sizes=None if sizes is None else _sizes(sizes))


def ring(
    context: Context,
    game: Annotated[str, Option(metavar="NAME", help="nolimit or limit.")] = "nolimit",
    stack: Annotated[float, Option(metavar="BB", help="Of each player.")] = 100,
    iterations: Annotated[int | None, Option(help="Stop after so many. Default: 400.")] = None,
    out: solve_flags.Out = None,
    checkpoint: solve_flags.Checkpoint = None,
    resume: solve_flags.Resume = False,
    seed: Seed = 0,
    workers: flags.Workers = None,
    json: flags.Json = False,
) -> None:
    """Train a blueprint for hold'em at 3 to 10 seats."""
    from feltwork.solvers.training.solve_ring import solve_ring

    settings = runs.settings(context, "stack iterations checkpoint resume seed workers")
    solution = _saved(partial(solve_ring, game, **settings), out or solve_flags.free_name("ring"))
    caveat = "That is what a best response before the flop alone gains, at six seats."
    play = f"Play it: nash,file={solution.out}"
    solve_flags.report(solution, json, "big blinds a hand", caveat, play)


def river(
    context: Context,
    board: Annotated[str, Argument(help="Five cards, as Ks9d7h4c2s.")],
    first: Annotated[str, Argument(help="The range of the first to act.")] = "random",
    second: Annotated[str, Argument(help="The other's.")] = "random",
    pot: Annotated[float, Option(metavar="BB", help="At the start of the river.")] = 10,
    stack: Annotated[float, Option(metavar="BB", help="What each has behind.")] = 40,
    sizes: Sizes = "0.5/1",
    target: solve_flags.Target = None,
    iterations: solve_flags.Iterations = None,
    json: flags.Json = False,
) -> None:
    """Solve one no-limit river for two ranges."""
    from feltwork.solvers.postflop.river import solve_river

    settings = runs.settings(context, "pot stack target iterations")
    with progress_bar("iterations") as progress:
        solution = solve_river(
            board, first, second, **settings, sizes=_sizes(str(sizes)), progress=progress
        )
    if not json:
        rows = [["first", _shares(solution.first, first)]]
        for move, reply in solution.second.items():
            rows.append([f"second, after {move}", _shares(reply, second)])
        say_table(["player", "share of range"], rows, left=2)
        say()
    solve_flags.report(solution, json, "pots")


def _shares(strategy: dict[str, dict[str, float]], holes: str) -> str:
    from feltwork.cards.card import format_cards
    from feltwork.cards.holes import HOLES
    from feltwork.cards.ranges import Range

    weights = dict(zip(map(format_cards, HOLES), Range(holes).weights.tolist(), strict=True))
    mass = {move: sum(weights[h] * p for h, p in each.items()) for move, each in strategy.items()}
    return ", ".join(f"{move} {part / sum(mass.values()):.0%}" for move, part in mass.items())


def _saved(solve: "Callable[..., Solution]", out: str) -> "Solution":
    try:
        with progress_bar("iterations") as progress:
            return solve(out=out, progress=progress)
    except KeyboardInterrupt as stop:
        for note in getattr(stop, "__notes__", ()):
            warn(note)
        raise


def _blueprint(game: str, out: str | None, json: bool, **settings: Any) -> None:
    from feltwork.solvers.training.games import solve_game
    from feltwork.solvers.training.jobs import FIRST_EVALUATION

    solution = _saved(partial(solve_game, game, **settings), out or solve_flags.free_name(game))
    caveat = "That is an estimate from below, within the blueprint's own buckets and sizes."
    if solution.iterations < FIRST_EVALUATION:
        caveat += f"\nUnder {FIRST_EVALUATION} iterations, it and the value are mostly noise."
    play = f"Play it: nash,file={solution.out}"
    solve_flags.report(solution, json, "big blinds a hand", caveat, play)


def _sizes(text: str) -> list[float]:
    try:
        return [float(size) for size in text.replace(",", "/").split("/")]
    except ValueError:
        raise InputError(f"Write --sizes as 0.5/1/2, not {quote(text)}.") from None

"""`solve_postflop`: from what a user gives to a solved spot."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from feltwork.cards.card import CardsLike
from feltwork.cards.ranges import Range, RangeLike
from feltwork.cards.weights import Floats
from feltwork.checks import one_of
from feltwork.errors import InputError
from feltwork.files import read_text
from feltwork.games.presets import Game, load_rules
from feltwork.machine import Progress, pick_workers
from feltwork.solvers.postflop.plan import SolvePlan
from feltwork.solvers.postflop.sizes import PLAYERS, SizesLike, sizes_text
from feltwork.solvers.postflop.solution import PostflopSolution, parts_of
from feltwork.solvers.postflop.spot import (
    DEFAULT_BETS,
    DEFAULT_POT_BB,
    DEFAULT_RAISES,
    DEFAULT_STACK_BB,
    Spot,
    history_of,
    postflop_board,
)
from feltwork.solvers.saving import check_out, free_name
from feltwork.solvers.strategy_file import Location

if TYPE_CHECKING:
    from feltwork.entrants.specs import BotSpec

RangeSource: TypeAlias = "RangeLike | os.PathLike[str] | None"

RANGE_FILE_LIMIT_BYTES = 256 * 1024
_NAMES_A_FILE = re.compile(r"/|\.[a-zA-Z]{2,}$")  # which no range does


def solve_postflop(
    board: CardsLike,
    first: RangeSource = None,
    second: RangeSource = None,
    *,
    pot: float | None = None,
    stack: float | None = None,
    bets: SizesLike = DEFAULT_BETS,
    raises: SizesLike = DEFAULT_RAISES,
    reraises: SizesLike = "",
    commit: float = 1.0,
    cap: int | None = None,
    rake: float = 0.0,
    rake_cap: float | None = None,
    game: Game = "nolimit",
    preflop: str | Sequence[str] | None = None,
    players: int | None = None,
    locks: str | Sequence[str] = (),
    bot: "BotSpec | None" = None,
    bot_plays: str = "second",
    target: float | None = None,
    iterations: int | None = None,
    compact: bool = False,
    out: Location | None = None,
    check_line: str | Sequence[str] = "",
    workers: int | None = None,
    progress: Progress | None = None,
) -> PostflopSolution:
    """Solve a flop, turn or river for two ranges. Ctrl-C returns the result so far.

    >>> solved = solve_postflop("Ks9d7h4c2s", "AhAd,6h5h", "QQ", pot=10, stack=10, bets=[1])
    >>> round(solved.node("bet 10").range().mix["call"], 1)
    0.5

    Args:
        board: three to five cards.
        first: the range of the first to act, or the path of a text file that holds it.
            Default: from `preflop`, or else every hole.
        second: the other's.
        pot: in big blinds. Default: 10.
        stack: what each has behind, in big blinds. Default: 40. With `preflop`, what each has
            before the blinds, by default as in `game`.
        bets: shares of the pot, as `[0.5, 1, "allin"]` or "0.5/1/allin". For one street or
            player: "0.5 river=1/2 first.turn=none", or a mapping with such keys and "all".
        raises: the same for raises, as shares of the pot after the call.
        reraises: the same from a street's second raise on. Default: as `raises`.
        commit: a size that takes more than this share of the stack goes all-in. 1 is never.
        cap: the most bets and raises on one street.
        rake: the share of the final pot that the house takes.
        rake_cap: the most that it takes, in big blinds.
        game: "nolimit", "limit", "potlimit", a rules file or `Rules`. In limit every size stands
            for the fixed bet.
        preflop: a line in big blinds, as "raise 2.5, call". It gives the pot, and the ranges with
            which `nash` plays it.
        players: the seats for `preflop`. Default: 2.
        locks: each fixes chances at a node, as "check, bet 5: raise=0, fold=30% with 22-99".
        bot: on a turn or river, lock a player to this bot's stated policy, and give the other
            an exact best response. The bot runs in this process, with no clock.
        bot_plays: "first" or "second".
        target: the exploitability at which to stop, in pots. Default: 0.005.
        iterations: stop after so many, target or not.
        compact: keep the tables in 16 bits, in half the memory.
        out: a .npz file to save the solution in.
        check_line: refuse at once, and not after the solve, if the tree lacks this line.
        workers: the cores to use, by default all. The result does not depend on it.
        progress: called with the iterations done, and those planned.
    """
    check_out(out, None)
    one_of("player", bot_plays, PLAYERS)
    cards, rules, threads = postflop_board(board), load_rules(game), pick_workers(workers)
    if preflop is None:
        if players is not None:
            raise InputError("The number of players is for a pre-flop line only.")
        pot = DEFAULT_POT_BB if pot is None else pot
        history = history_of(rules, cards, pot, DEFAULT_STACK_BB if stack is None else stack)
        usual = (Range("random").weights,) * 2
    elif pot is not None:
        raise InputError("The pre-flop line decides the pot: give one or the other.")
    else:
        from feltwork.analysis.postflop.preflop import nash_ranges

        history, usual = nash_ranges(preflop, rules, 2 if players is None else players, stack)
    spot = Spot(
        board=cards,
        ranges=(_weights(first, usual[0]), _weights(second, usual[1])),
        history=history.checked_to(cards),
        bets=sizes_text(bets),
        raises=sizes_text(raises),
        reraises=sizes_text(reraises),
        commit=commit,
        cap=cap,
        rake=rake,
        rake_cap=rake_cap,
        locks=tuple(locks) if isinstance(locks, list | tuple) else (str(locks),),
    )
    if bot is None:
        plan = SolvePlan(spot, compact=bool(compact), threads=threads)
        plan.root.follow(check_line)
        solution = plan.solve(target, iterations, progress)
    else:
        from feltwork.analysis.postflop.bot_lock import respond_to_bot

        solution = respond_to_bot(
            spot,
            bot,
            PLAYERS.index(bot_plays),
            check_line=check_line,
            compact=bool(compact),
            threads=threads,
            target=target,
            iterations=iterations,
            progress=progress,
        )
    if out is None:
        return solution
    solution.save(file := free_name(out) if solution.interrupted else os.fspath(out))
    return replace(solution, out=file, solved=parts_of(solution))


def _weights(source: RangeSource, usual: Floats) -> Floats:
    if source is None:
        return usual
    if not isinstance(source, os.PathLike) and not (
        isinstance(source, str) and _NAMES_A_FILE.search(source)
    ):
        return Range(source).weights
    text = read_text(source, "range file", RANGE_FILE_LIMIT_BYTES)
    try:
        return Range(text).weights
    except InputError as error:
        raise InputError(f"{source}: {error}") from None

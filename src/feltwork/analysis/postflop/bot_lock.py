"""The exact best response to a bot in one spot, and what each of the bot's holes loses to it."""

import time
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from feltwork.analysis.postflop.bot_policy import BotPolicy
from feltwork.cards.holes import HOLES
from feltwork.cards.weights import Floats
from feltwork.entrants.specs import BotSpec
from feltwork.errors import InputError
from feltwork.machine import Progress
from feltwork.solvers.postflop.nodes import hole_names
from feltwork.solvers.postflop.plan import SolvePlan
from feltwork.solvers.postflop.sizes import PLAYERS
from feltwork.solvers.postflop.solution import BotLoss, HoleLoss, PostflopSolution, parts_of
from feltwork.solvers.postflop.spot import Spot
from feltwork.solvers.postflop.subgame import Subgame, unblocked_reach


def respond_to_bot(
    spot: Spot,
    bot: BotSpec,
    player: int,
    *,
    check_line: str | Sequence[str],
    compact: bool,
    threads: int,
    target: float | None,
    iterations: int | None,
    progress: Progress | None,
) -> PostflopSolution:
    """Lock player 0 or 1 to the bot, and give the other his best response.

    The bot's losses are measured from an equilibrium of the same tree, which is solved first, to
    the `target` or the `iterations`.
    """
    started = time.monotonic()
    if len(spot.board) < 4:
        raise InputError("A player can be locked to a bot on a turn or river, not on a flop.")
    SolvePlan(
        replace(spot, locks=()), compact=compact, isomorphism=False
    )  # refuses a vast tree at once
    policy = BotPolicy(bot, spot, player, progress)
    spot = replace(spot, extra=policy.totals)
    plan = SolvePlan(spot, compact=compact, threads=threads, isomorphism=False)
    plan.root.follow(check_line)
    if any(lock.place.actor == player for lock in plan.locks):
        raise InputError(f"The {PLAYERS[player]} player is {policy.name}, and takes no other lock.")
    equilibrium = SolvePlan(replace(spot, locks=()), compact=compact, threads=threads)
    balanced = equilibrium.solve(target, iterations, progress)
    figures, before = dict(vars(balanced)), _hole_evs(spot, parts_of(balanced)[1], player)
    del balanced, equilibrium, figures["_solved"]  # frees the tables

    subgame = plan.allocate()
    _lock(subgame, policy)
    subgame.respond(1 - player)
    figures |= {
        "value": subgame.value(0) / spot.root.pot,
        "exploitability": subgame.exploitability() / spot.root.pot,
        "bytes": plan.bytes,
        "bot": _losses(spot, subgame, player, policy.name, before),
        "seconds": time.monotonic() - started,
    }
    return PostflopSolution(**figures, solved=(spot, subgame))


def _lock(subgame: Subgame, bot: BotPolicy) -> None:
    for line, policies in bot.policies.items():
        node = 0
        for move in line:
            children = subgame.children(node)
            node = next(child for child in children if subgame.tree.sizes[child] == move)
        moves = [int(subgame.tree.sizes[child]) for child in subgame.children(node)]
        for dealt, policy in policies.items():
            chances = np.array([policy.get(move, np.zeros(len(HOLES))) for move in moves])
            chances[:, ~chances.any(axis=0)] = np.nan  # holes that never come here
            subgame.lock(node, chances.clip(max=1), dealt)


def _hole_evs(spot: Spot, subgame: Subgame, player: int) -> Floats:
    """In big blinds, counting the pot."""
    evs = subgame.evs(0, player)
    chips = (evs * subgame.strategy(0)).sum(axis=0) if player == 0 else evs[0]
    in_big_blinds: Floats = (chips + spot.root.pot / 2) / spot.big_blind
    return in_big_blinds


def _losses(spot: Spot, subgame: Subgame, player: int, name: str, before: Floats) -> BotLoss:
    after = _hole_evs(spot, subgame, player)
    shares = subgame.ranges[player] * unblocked_reach(subgame.ranges[1 - player])
    costs = (before - after) * shares / shares.sum()
    [held] = np.nonzero(~np.isnan(costs))
    holes = tuple(
        HoleLoss(
            hole=hole_names()[at],
            ev=float(after[at]),
            equilibrium=float(before[at]),
            cost=float(costs[at]),
        )
        for at in held[np.argsort(-costs[held], kind="stable")]
    )
    loss = float(costs[held].sum()) * spot.big_blind / spot.root.pot
    return BotLoss(name=name, player=PLAYERS[player], loss=loss, holes=holes)

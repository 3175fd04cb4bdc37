"""VectorEnv beside RLCard, and a network asked in batches."""

import random
from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.measure import Row, race
from feltwork import BatchBot, match
from feltwork.envs import Menu, VectorEnv, features

TABLES = 1024
HIDDEN = 256


def stepper(steps: int, **options: object) -> Callable[[], int]:
    """Each step picks an open action at random, as RLCard's does, and that is timed too."""
    env, rng = VectorEnv(TABLES, seed=1, **options), np.random.default_rng(1)
    masks = env.reset().masks

    def work() -> int:
        nonlocal masks
        for _ in range(steps):
            masks = env.step((rng.random(masks.shape, np.float32) * masks).argmax(axis=1)).masks
        return steps * TABLES

    return work


def rlcard_stepper(players: int, steps: int = 2_000) -> Callable[[], int]:
    import rlcard

    env = rlcard.make("no-limit-holdem", config={"seed": 1, "game_num_players": players})
    rng = random.Random(1)

    def work() -> int:
        state, _ = env.reset()
        for _ in range(steps):
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            if env.is_over():
                env.get_payoffs()
                state, _ = env.reset()
        return steps

    return work


def speeds() -> Iterator[Row]:
    for players in (2, 6):
        ours, theirs = stepper(400, players=players), rlcard_stepper(players)
        yield race(f"steps at {players} seats", ours, theirs, "RLCard", 100)
    ours = stepper(40, against=["5xnash,resolve=false"])
    yield race("the learner's steps against five nash", ours, rlcard_stepper(6), "RLCard", 10)


def batches(hands: int = 10_000) -> Iterator[Row]:
    rng, menu = np.random.default_rng(1), Menu()
    first = rng.normal(0, 0.2, (VectorEnv.observation_size, HIDDEN)).astype(np.float32)
    second = rng.normal(0, 0.02, (HIDDEN, len(menu))).astype(np.float32)
    leaning = np.array([0, 1, 0.5, 0.5, 0, -1], np.float32)  # so that hands go on, as real ones do

    def network(observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        scores = np.maximum(observations @ first, 0) @ second + leaning
        return np.where(masks, scores, -np.inf).argmax(axis=-1)

    def single(view):
        return menu.action(view, network(features(view), menu.mask(view)))

    for opponent in ("caller", "honest"):
        chips = set()

        def play(bot: object, opponent: str = opponent, chips: set = chips) -> int:
            result = match([bot, opponent], hands=hands, seed=1, workers=1)
            chips.add(result.players[0].chips)
            return result.hands

        work = f"hands of a 240-{HIDDEN}-6 network against {opponent}, batched"
        yield race(work, lambda: play(BatchBot(network)), lambda: play(single), "one at a time", 5)
        yield Row("both win the same chips", str(len(chips) == 1), "True", len(chips) == 1)


def run() -> Iterator[Row]:
    yield from speeds()
    yield from batches()

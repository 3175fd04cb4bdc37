"""Learns heads-up no-limit from nothing, by self-play, and then plays matches.

python examples/self_play.py [--steps 30000000] [--seed 1]
"""

import argparse
import time
from collections import deque

import numpy as np
from network import Network

from feltwork import BatchBot, match
from feltwork.envs import LAYOUT, VectorEnv

TABLES = 1024
MENU = [0.5, 1]
WAIT_STEPS = 10  # before a step is learned from, so that its returns are nearly complete
LAMBDA = 0.7  # of TD(lambda): how much a return rests on later moves, and not on the next value
RATE = 3e-3
# The entropy bonus, at the start and at the end. It keeps self-play from going in circles.
ENTROPY = (0.5, 0.02)


def train(steps: int, seed: int) -> Network:
    """Actor-critic policy gradient. One network plays both seats."""
    rng = np.random.default_rng(seed)
    env = VectorEnv(TABLES, players=2, seed=seed, menu=MENU, all_in_ev=True)
    network, waiting, step = Network(2, len(env.menu), rng), deque(), env.reset()
    rounds, tables = steps // TABLES, np.arange(TABLES)
    for number in range(rounds):
        chances, values, _ = network.forward(step.observations, step.masks)
        actions = (chances / rng.exponential(size=chances.shape)).argmax(axis=1)  # a draw
        # `unknown` is the share of each earlier move's return that is yet to be filled in.
        in_big_blinds = values * pots(step)
        for earlier, _, returns, unknown in waiting:
            share = (1 - LAMBDA) * unknown * (earlier.seats == step.seats)
            returns += share * in_big_blinds
            unknown -= share
        waiting.append((step, actions, np.zeros(TABLES), np.ones(TABLES)))

        step = env.step(actions)
        for earlier, _, returns, unknown in waiting:
            returns += unknown * step.rewards[tables, earlier.seats]
            unknown *= ~step.done
        if len(waiting) > WAIT_STEPS:
            update(network, *waiting.popleft(), progress=number / rounds)
    return network


def pots(step):
    """The unit of values, in big blinds. In it, the many small pots count beside the few large."""
    pot = step.observations[:, LAYOUT["pot"].start]
    return 20 * pot / (1 - pot) + 2


def update(network: Network, step, actions, returns, unknown, progress: float) -> None:
    chances, values, layers = network.forward(step.observations, step.masks)
    advantages = returns / pots(step) - (1 - unknown) * values
    taken = np.eye(chances.shape[1])[actions]
    logs = np.log(chances + 1e-12)
    entropy_gradient = chances * ((chances * logs).sum(axis=1, keepdims=True) - logs)
    bonus = ENTROPY[0] * (ENTROPY[1] / ENTROPY[0]) ** progress
    ascent = advantages[:, None] * (taken - chances) + bonus * entropy_gradient
    network.learn(layers, -ascent, -0.5 * advantages, RATE * (1 - progress))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=30_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hands", type=int, default=40_000, help="of each match")
    parser.add_argument("--against", nargs="+", default=["honest", "rock", "nash,resolve=false"])
    options = parser.parse_args()

    started = time.process_time()
    bot = BatchBot(train(options.steps, options.seed), menu=MENU)
    print(f"Trained on {options.steps:,} steps in {time.process_time() - started:.0f} CPU seconds.")
    for opponent in options.against:
        print(match([bot, opponent], hands=options.hands, seed=options.seed).verdict)


if __name__ == "__main__":
    main()

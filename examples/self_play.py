"""Learns heads-up no-limit from nothing, by self-play, and then plays matches.

python examples/self_play.py --seed 1
"""

import argparse
import time
from collections import deque

import numpy as np
from network import Network

from feltwork import BatchBot, match
from feltwork.envs import LAYOUT, VectorEnv

STEPS = 5_000_000
TABLES = 1024
WAIT_STEPS = 14  # before a move is learned from, so that nearly every hand has ended
MENU = [0.5, 1]
RATE = 2e-3
# In pots, at the start and at the end. A soft choice keeps self-play from going in circles.
TEMPERATURES = (0.3, 0.04)
EXPLORATION = 0.02  # added to the probability of each open action


def train(steps: int, seed: int) -> Network:
    """Monte Carlo control. One network plays both seats, and scores what each action wins."""
    rng = np.random.default_rng(seed)
    env = VectorEnv(TABLES, players=2, seed=seed, menu=MENU, all_in_ev=True)
    network, waiting, step = Network(2, len(env.menu), rng), deque(), env.reset()
    rounds = steps // TABLES
    for number in range(rounds):
        progress = number / rounds
        network.temperature = TEMPERATURES[0] ** (1 - progress) * TEMPERATURES[1] ** progress
        weights = network(step.observations, step.masks) + EXPLORATION * step.masks
        actions = (weights / rng.exponential(size=weights.shape)).argmax(axis=1)  # a draw
        waiting.append((step, actions, np.full(TABLES, np.nan, "f")))

        step = env.step(actions)
        ended = np.flatnonzero(step.done)
        for earlier, _, won in waiting:
            tables = ended[np.isnan(won[ended])]
            won[tables] = step.rewards[tables, earlier.seats[tables]]
        if len(waiting) > WAIT_STEPS:
            earlier, actions, won = waiting.popleft()
            update(network, earlier.observations, actions, won, RATE * (1 - progress))
    return network


def pots(observations):
    """The unit of the scores, in big blinds. In it, small pots count as much as large ones."""
    pot = observations[:, LAYOUT["pot"].start]
    return 20 * pot / (1 - pot) + 1


def update(network: Network, observations, actions, won, rate: float) -> None:
    """Move the scores of the actions that were taken towards what they won."""
    scores, layers = network.forward(observations)
    errors, taken = np.zeros_like(scores), (np.arange(len(actions)), actions)
    errors[taken] = np.nan_to_num(scores[taken] - won / pots(observations))
    network.learn(layers, errors, rate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hands", type=int, default=20_000, help="of each match")
    parser.add_argument("--against", nargs="+", default=["honest", "rock", "nash,resolve=false"])
    options = parser.parse_args()

    started = time.process_time()
    bot = BatchBot(train(options.steps, options.seed), menu=MENU)
    print(f"Trained on {options.steps:,} steps in {time.process_time() - started:.0f} CPU seconds.")
    for opponent in options.against:
        print(match([bot, opponent], hands=options.hands, seed=options.seed).verdict)


if __name__ == "__main__":
    main()

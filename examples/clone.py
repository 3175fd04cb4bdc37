"""Clones a player from recorded hands, and then plays the clone against it.

feltwork match honest honest --hands 40000 --db hands.db
feltwork export honest.npz --decisions --player honest --db hands.db
python examples/clone.py honest.npz --against honest
"""

import argparse

import numpy as np
from network import Network

from feltwork import BatchBot, match
from feltwork.envs import FEATURES_VERSION

BATCH_ROWS = 256
HELD_OUT_SHARE = 0.1
RATE = 5e-3


def train(observations, masks, actions, seats: int, updates: int, seed: int) -> Network:
    """Fit the recorded actions by cross-entropy."""
    rng = np.random.default_rng(seed)
    network, taken = Network(seats, masks.shape[1], rng), np.eye(masks.shape[1])[actions]
    for number in range(updates):
        rows = rng.integers(len(actions), size=BATCH_ROWS)
        scores, layers = network.forward(observations[rows])
        gradients = network.softmax(scores, masks[rows]) - taken[rows]
        network.learn(layers, gradients, RATE * (1 - number / updates))
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="from `feltwork export FILE.npz --decisions`")
    parser.add_argument("--updates", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hands", type=int, default=20_000, help="of the match")
    parser.add_argument("--against", nargs="+", default=["honest"], help="the rest of the table")
    options = parser.parse_args()

    data = np.load(options.file)
    if data["features_version"] != FEATURES_VERSION:
        parser.error("these observations are of another version: export them again")
    known = data["hole_known"]  # Without the cards, there is nothing to learn from.
    if known.sum() < 1 / HELD_OUT_SHARE:
        parser.error("too few of these decisions have their hole")
    arrays = [data[name][known] for name in ("observations", "masks", "actions")]
    cut = int((1 - HELD_OUT_SHARE) * known.sum())
    seats = data["players"].max()
    network = train(*(array[:cut] for array in arrays), seats, options.updates, options.seed)

    observations, masks, actions = (array[cut:] for array in arrays)
    agreement = (network(observations, masks).argmax(axis=1) == actions).mean()
    print(f"The clone makes the recorded move in {agreement:.1%} of {len(actions):,} unseen ones.")
    clone = BatchBot(network, menu=data["menu"].tolist())
    print(match([clone, *options.against], hands=options.hands, seed=options.seed))


if __name__ == "__main__":
    main()

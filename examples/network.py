"""A small neural network in NumPy, which `clone.py` and `self_play.py` train."""

from itertools import pairwise

import numpy as np

from feltwork.envs import LAYOUT

SEAT_WIDTH = 10


class Network:
    """Two hidden layers of ReLUs, trained by Adam. It gives each action a logit, and a value."""

    def __init__(self, seats: int, actions: int, rng: np.random.Generator, hidden: int = 64):
        # So small a network learns sooner without the cards one by one, and the empty seats.
        self.inputs = slice(LAYOUT["street"].start, LAYOUT["seats"].start + SEAT_WIDTH * seats)
        sizes = [self.inputs.stop - self.inputs.start, hidden, hidden, actions + 1]
        self.weights = [
            rng.normal(0, (2 / n) ** 0.5, (n, m)).astype("f") for n, m in pairwise(sizes)
        ]
        self.weights[-1] *= 0.01  # At first, every open action is as likely.
        self.biases = [np.zeros(size, "f") for size in sizes[1:]]
        self._moments = [(np.zeros_like(p), np.zeros_like(p)) for p in self.weights + self.biases]
        self._updates = 0

    def __call__(self, observations, masks):
        """The probability of each action. This is what a `BatchBot` asks for."""
        return self.forward(observations, masks)[0]

    def forward(self, observations, masks):
        """The probabilities, the values, and each layer's input for `learn`."""
        layers = [observations[:, self.inputs] * 2 - 0.5]
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layers.append(np.maximum(layers[-1] @ weights + biases, 0))
        outputs = layers[-1] @ self.weights[-1] + self.biases[-1]
        odds = np.exp(outputs[:, :-1].clip(-30, 30)) * masks
        return odds / odds.sum(axis=1, keepdims=True), outputs[:, -1], layers

    def learn(self, layers, logit_gradients, value_gradients, rate):
        """One step down a loss, given its gradients for each row."""
        gradient = np.column_stack([logit_gradients, value_gradients]).astype("f") / len(layers[0])
        of_weights, of_biases = [], []
        for layer, weights in zip(layers[::-1], self.weights[::-1], strict=True):
            of_weights.insert(0, layer.T @ gradient)
            of_biases.insert(0, gradient.sum(axis=0))
            if layer is not layers[0]:
                gradient = gradient @ weights.T * (layer > 0)
        self._updates += 1
        rate *= (1 - 0.999**self._updates) ** 0.5 / (1 - 0.9**self._updates)
        parameters, gradients = self.weights + self.biases, of_weights + of_biases
        for values, slope, (mean, square) in zip(parameters, gradients, self._moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope + 1e-20 - square)
            values -= rate * mean / np.sqrt(square)

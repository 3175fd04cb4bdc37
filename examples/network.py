"""A small neural network in NumPy, which `clone.py` and `self_play.py` train."""

from itertools import pairwise

import numpy as np

from feltwork.envs import LAYOUT

SEAT_WIDTH = 10
HIDDEN = 64


class Network:
    """Two hidden layers of ReLUs, trained by Adam. It gives each action a score."""

    def __init__(self, seats: int, actions: int, rng: np.random.Generator):
        # So small a network learns sooner without the cards one by one, and the empty seats.
        self.inputs = slice(LAYOUT["street"].start, LAYOUT["seats"].start + SEAT_WIDTH * seats)
        shapes = list(pairwise([self.inputs.stop - self.inputs.start, HIDDEN, HIDDEN, actions]))
        self.weights = [rng.normal(0, shape[0] ** -0.5, shape).astype("f") for shape in shapes]
        self.weights[-1] *= 0.01  # At first, every open action is as likely.
        self.biases = [np.zeros(shape[1], "f") for shape in shapes]
        self.temperature = 1.0
        self._moments = [(np.zeros_like(p), np.zeros_like(p)) for p in self.weights + self.biases]
        self._updates = 0

    def __call__(self, observations, masks):
        """The probability of each action. This is what a `BatchBot` asks for."""
        return self.softmax(self.forward(observations)[0], masks)

    def softmax(self, scores, masks):
        """The lower the temperature, the more surely it takes the open action that scores best."""
        logits = np.where(masks, scores / self.temperature, -np.inf).T.copy()  # quicker by column
        odds = np.exp(np.maximum(logits - logits.max(axis=0), -30)) * masks.T
        return (odds / odds.sum(axis=0)).T

    def forward(self, observations):
        """The scores, and each layer's input for `learn`."""
        layers = [3 * observations[:, self.inputs] - 1]
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layer = layers[-1] @ weights
            layer += biases
            layers.append(np.maximum(layer, 0, out=layer))
        return layers[-1] @ self.weights[-1] + self.biases[-1], layers

    def learn(self, layers, score_gradients, rate):
        """One step down a loss, given its gradient for each row and score."""
        gradient = score_gradients.astype("f") / len(score_gradients)
        of_weights, of_biases = [], []
        for layer, weights in zip(layers[::-1], self.weights[::-1], strict=True):
            of_weights.insert(0, layer.T @ gradient)
            of_biases.insert(0, gradient.sum(axis=0))
            if layer is not layers[0]:
                gradient = gradient @ weights.T
                gradient *= layer > 0
        self._updates += 1
        rate *= (1 - 0.999**self._updates) ** 0.5 / (1 - 0.9**self._updates)
        parameters, gradients = self.weights + self.biases, of_weights + of_biases
        for values, slope, (mean, square) in zip(parameters, gradients, self._moments, strict=True):
            # Without the tiny terms, a dead unit's numbers would become subnormal, and slow.
            mean += 0.1 * (slope + 1e-20 - mean)
            square += 0.001 * (slope * slope + 1e-16 - square)
            values -= rate * mean / np.sqrt(square)

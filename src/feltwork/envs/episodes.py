"""One table of a `VectorEnv`, cut into episodes of one hand."""

from typing import Any

import numpy as np
from gymnasium import spaces

from feltwork.envs.vector import Step, VectorEnv
from feltwork.errors import FeltworkError
from feltwork.history.narration import tell


class Episodes:
    """The table deals again as soon as a hand ends. That next hand is kept for `begin`."""

    def __init__(self, table: VectorEnv) -> None:
        self.table = table
        self._step: Step | None = None
        self.over = False

    @property
    def step(self) -> Step:
        """Where the table stands."""
        if self._step is None:
            raise FeltworkError("Call reset first.")
        return self._step

    def begin(self, seed: int | None) -> None:
        if seed is not None or not self.over:
            self._step = self.table.reset(seed)
        self.over = False

    def play(self, action: Any) -> None:
        if self.over:
            raise FeltworkError("The hand is over. Call reset for the next one.")
        self._step = self.table.step([as_number(action)])
        self.over = bool(self._step.done[0])

    def text(self) -> str:
        """The view of the learner to act, or the whole hand once it is over."""
        hand = self.table.last_hand(0) if self.over else None
        return tell(hand) if hand else repr(self.table.view(0))

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, (self.table.observation_size,), np.float32)


def as_number(action: Any) -> Any:
    """Learners often give an array with no axes."""
    return action.item() if getattr(action, "shape", None) == () else action

"""The Gymnasium environment behind `gym_env`."""

from typing import Any

import gymnasium
import numpy as np

from feltwork.checks import is_whole
from feltwork.envs.episodes import Episodes, as_number
from feltwork.envs.vector import VectorEnv
from feltwork.games.learning.features import Observations
from feltwork.games.learning.menu import CALL_ACTION, FOLD_ACTION, Masks


class GymEnv(gymnasium.Env[Observations, Any]):
    """One learner at one table. `table` is the `VectorEnv` behind it."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012
    render_mode = "ansi"

    def __init__(self, table: VectorEnv) -> None:
        self.table, self._episodes = table, Episodes(table)
        self.observation_space = self._episodes.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(table.menu))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Deal on to the learner's next turn. Returns the observation and `info`."""
        super().reset(seed=seed)
        self._episodes.begin(seed)
        return self._episodes.step.observations[0], self._info(masked=False)

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        """Play an action. Once the hand is over, the observation is all 0."""
        action, mask = as_number(action), self.action_masks()
        masked = is_whole(action) and 0 <= action < len(mask) and not mask[action]
        if masked:
            action = FOLD_ACTION if mask[FOLD_ACTION] else CALL_ACTION
        self._episodes.play(action)
        step, over = self._episodes.step, self._episodes.over
        observation = np.zeros_like(step.observations[0]) if over else step.observations[0]
        return observation, float(step.rewards[0, 0]), over, False, self._info(masked)

    def action_masks(self) -> Masks:
        """Which actions are open, under the name that sb3-contrib looks for."""
        mask: Masks = self._episodes.step.masks[0]
        # Tools sample from a finished hand's mask too, so it is never empty.
        return np.arange(len(mask)) == CALL_ACTION if self._episodes.over else mask.copy()

    def render(self) -> Any:
        """The learner's view as text, or the whole hand once it is over."""
        return self._episodes.text()

    def _info(self, masked: bool) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "masked_action": masked}

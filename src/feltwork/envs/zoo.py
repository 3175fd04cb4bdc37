"""The PettingZoo environment behind `pettingzoo_env`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from feltwork.envs.episodes import Episodes
from feltwork.envs.vector import VectorEnv


class PettingZooEnv(AECEnv):  # type: ignore[misc]
    """The learners of one table, in turn. `table` is the `VectorEnv` behind it."""

    metadata = {"name": "feltwork_holdem_v1", "render_modes": ["ansi"]}  # noqa: RUF012
    render_mode = "ansi"

    def __init__(self, table: VectorEnv) -> None:
        super().__init__()
        self.table, self._episodes = table, Episodes(table)
        self.possible_agents = [f"player_{number}" for number in range(table.learners)]
        actions = len(table.menu)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._episodes.observation_space(),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """The same object at each call, as PettingZoo asks."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        """Likewise."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the next hand in which a learner has to act."""
        self._episodes.begin(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._seen = dict.fromkeys(self.agents, np.zeros(self.table.observation_size, np.float32))
        self._select()

    def observe(self, agent: str) -> dict[str, Any]:
        """An agent that is not to act gets what it saw at its last turn, and no open action."""
        to_act = agent == self.agent_selection and not self._episodes.over
        mask = self._episodes.step.masks[0] & to_act
        return {"observation": self._seen[agent].copy(), "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        """Play the action of `agent_selection`. Once the hand is over, each agent passes None."""
        if self._episodes.over:
            self._was_dead_step(action)
            return
        self._episodes.play(action)
        if self._episodes.over:
            rewards = self._episodes.step.rewards[0].tolist()
            self.rewards = dict(zip(self.agents, rewards, strict=False))  # the bots' come last
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._select()

    def render(self) -> str:
        """The view of the agent to act as text, or the whole hand once it is over."""
        return self._episodes.text()

    def close(self) -> None:
        """There is nothing to release."""

    def _select(self) -> None:
        step = self._episodes.step
        self.agent_selection = self.possible_agents[step.seats[0]]
        self._seen[self.agent_selection] = step.observations[0]

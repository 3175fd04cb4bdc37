"""Environments for reinforcement learning, and the observations that they give."""

from feltwork.envs.adapters import gym_env, pettingzoo_env
from feltwork.envs.vector import Step, VectorEnv
from feltwork.games.learning.batch_bot import BatchBot
from feltwork.games.learning.features import FEATURES_VERSION, LAYOUT, features
from feltwork.games.learning.menu import Menu

__all__ = [
    "FEATURES_VERSION",
    "LAYOUT",
    "BatchBot",
    "Menu",
    "Step",
    "VectorEnv",
    "features",
    "gym_env",
    "pettingzoo_env",
]

"""Follows a hand that is legal only by pokerkit's rules, which most PHH files were written by."""

from dataclasses import replace

from feltwork._native import Betting
from feltwork.games.setup import Setup
from feltwork.history.playback import Playback
from feltwork.history.step import Step


class PokerkitPlayback(Playback):
    """A player may raise again who faces as much as the street's largest raise, however small."""

    def __init__(self, setup: Setup, names: tuple[str, ...], decimals: int, posts: list[bool]):
        """`posts` marks the seats whose blind is a newcomer's, and does not move the first turn."""
        _, blinds = setup.posted()
        # It starts left of the largest blind that was really posted; of equal ones, the last.
        blinds = [0 if post else blind for blind, post in zip(blinds, posts, strict=True)]
        largest = max(range(len(names)), key=lambda seat: (blinds[seat], seat))
        first_to_act = ((largest + 1) % len(names), *setup.first_to_act[1:])
        super().__init__(replace(setup, reopen="any", first_to_act=first_to_act), names, decimals)
        self._largest_raises = [0] * len(first_to_act)

    def _raised(self, state: Betting, step: Step) -> Betting:
        largest = self._largest_raises[state.street]
        if state.to_call < largest:
            raise self._not_now("No raise is allowed here.")
        after = super()._raised(state, step)
        self._largest_raises[state.street] = max(largest, after.last.to - max(state.bets))
        return after

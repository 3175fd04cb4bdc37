"""Who is ahead in a game in progress, or who won it."""

from dataclasses import dataclass

from feltwork.games.tournament_rules import TournamentRules
from feltwork.history.amounts import is_unlimited
from feltwork.live.bitpoker import BitGame
from feltwork.live.holdem import HoldemGame


@dataclass(frozen=True, kw_only=True)
class Standing:
    """One player, as of the last finished hand."""

    name: str
    place: int  # from 1; a tie shares it
    stack: int | None  # None in BitPoker, and if unlimited
    net: int
    prize: float | None  # in a sit-and-go, once the player's place is final


def standings(game: HoldemGame | BitGame) -> tuple[Standing, ...]:
    """From first place down: by winnings, and those who are out by how long they lasted."""
    chairs = range(len(game.names))
    stacks: list[int | None] = [None for _ in chairs]
    prizes: list[float | None] = [None for _ in chairs]
    tiers = dict.fromkeys(chairs, 0)
    if isinstance(game, BitGame):
        nets = [game.score, -game.score]
    else:
        nets = [game.stacks[chair] - game.starting_stacks[chair] for chair in chairs]
        stacks = [None if is_unlimited(stack) else stack for stack in game.stacks]
        tiers = {chair: n for n, tie in enumerate(game.ledger.standings()) for chair in tie}
        if isinstance(game.rules, TournamentRules):
            for chair, prize in enumerate(game.ledger.winnings()):
                if game.ledger.over or not game.stacks[chair]:
                    prizes[chair] = prize
    keys = [(tiers[chair], -nets[chair]) for chair in chairs]
    return tuple(
        Standing(
            name=game.names[chair],
            place=1 + sum(key < keys[chair] for key in keys),
            stack=stacks[chair],
            net=nets[chair],
            prize=prizes[chair],
        )
        for chair in sorted(chairs, key=keys.__getitem__)
    )

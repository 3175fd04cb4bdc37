"""Plays the next hand of a game in progress: asks each player, and tells each what it may see."""

from collections.abc import Callable, Sequence
from typing import Any

from feltwork.arena.croupier import Step, ask_round, tell_result
from feltwork.games.bot import BitBot, Bot
from feltwork.games.event import Event
from feltwork.live.bitpoker import BitGame
from feltwork.live.bot_seat import BotSeat
from feltwork.live.holdem import HoldemGame


def play_hand(
    game: HoldemGame, players: Sequence[Bot], gallery: Bot, keep: Callable[[], None]
) -> None:
    """`players` are by chair. The `gallery` hears everything, secrets too, before any person.

    `keep` saves the game. It is called before anyone learns what a step led to, so that no way
    of leaving can take a step back.
    """
    table, told = game.table, 0
    seated = list(enumerate(players[chair] for chair in game.chairs))
    bots = [(seat, player) for seat, player in seated if isinstance(player, BotSeat)]
    people = [(None, gallery), *(pair for pair in seated if pair not in bots)]

    def announce() -> None:
        nonlocal told
        if table.turn >= 0:
            news, told = table.events()[told:], len(table.events())
            _tell(bots, news)
            _tell(people, news)

    def after_step() -> None:
        keep()
        announce()

    announce()
    table.play([player.act for player in players], game.chairs, after_step)
    hand = game.finish_hand()
    keep()
    for listeners in (bots, people):  # the bots first, since a person may leave at the result
        _tell(listeners, hand.events[told:])
        for seat, listener in listeners:
            listener.observe(hand if seat is None else hand.seen_by(seat))


def _tell(listeners: Sequence[tuple[int | None, Bot]], events: Sequence[Event]) -> None:
    for event in events:
        for seat, listener in listeners:
            listener.on_event(event if seat is None else event.seen_by(seat))


def play_round(game: BitGame, players: Sequence[BitBot], keep: Callable[[], None]) -> None:
    """One round of BitPoker, saved at each step like a hand of hold'em."""
    played = game.round

    def after_step(step: Step) -> None:
        game.answers.append((step.player, step.question, int(step.answer)))
        keep()

    ask_round(played, players, _call, after_step)
    game.finish_round()
    keep()
    tell_result(played, players, _call)
    if game.over:
        for player, total in zip(players, (game.score, -game.score), strict=True):
            player.end_of_duel(total)


def _call(player: int, method: Callable[[Any], Any], argument: object) -> Any:
    """With no clock: people have none, and a `BotSeat` keeps its own."""
    return method(argument)

"""Plays the next hand of a game in progress: asks each player, and tells each what it may see."""

from collections.abc import Callable, Sequence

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
    people = [pair for pair in seated if pair not in bots]

    def tell_bots(events: Sequence[Event]) -> None:
        for seat, bot in bots:
            for event in events:
                bot.on_event(event.seen_by(seat))

    def tell_people(events: Sequence[Event]) -> None:
        for event in events:
            gallery.on_event(event)
            for seat, person in people:
                person.on_event(event.seen_by(seat))

    while game.turn >= 0:
        news, told = table.events()[told:], len(table.events())
        tell_bots(news)
        tell_people(news)
        game.apply(players[game.turn].act(game.view()))
        keep()
    hand = game.finish_hand()
    keep()
    # The bots go first, since a person may leave on seeing the result.
    tell_bots(hand.events[told:])
    for seat, bot in bots:
        bot.observe(hand.seen_by(seat))
    tell_people(hand.events[told:])
    gallery.observe(hand)
    for seat, person in people:
        person.observe(hand.seen_by(seat))


def play_round(game: BitGame, players: Sequence[BitBot], keep: Callable[[], None]) -> None:
    """One round of BitPoker, saved at each step like a hand of hold'em."""
    played = game.round
    for player in players:
        player.introduce(game.rules)
    while game.turn >= 0:
        game.apply(getattr(players[game.turn], played.question)(game.view()))
        keep()
    game.finish_round()
    keep()
    for chair, player in enumerate(players):
        if played.shown:
            player.showdown(played.cards[1 - chair])
        player.end_of_round(played.scores[chair])
        if game.over:
            player.end_of_duel(-game.score if chair else game.score)

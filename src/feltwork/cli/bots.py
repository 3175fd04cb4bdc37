"""`feltwork bots`."""

from dataclasses import asdict

from feltwork.cli import flags
from feltwork.cli.output import say_json, say_table


def bots(json: flags.Json = False) -> None:
    """List the bots that can be named."""
    from feltwork.entrants.catalogue import list_bots

    found = list_bots()
    if json:
        say_json({"bots": [asdict(bot) for bot in found]})
    else:
        rows = [[bot.name, bot.game, bot.source, bot.summary] for bot in found]
        say_table(["name", "game", "from", "play"], rows, left=4)

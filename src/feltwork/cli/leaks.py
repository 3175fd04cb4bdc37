"""`feltwork leaks`."""

import shlex
import sys
import textwrap
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.output import say, say_table
from feltwork.cli.shared_flags import LONG_RUN, with_flags
from feltwork.errors import InputError
from feltwork.text import count, printable

if TYPE_CHECKING:
    from collections.abc import Sequence

    from feltwork.analysis.leaks.result import LeaksResult, Slice, Winnings
    from feltwork.workers.fault import Fault

SHOWN_LEAKS = 5
SHOWN_SLICES = 10
WIDTH = 100


@with_flags(
    "site run hands",
    rule_flags.HOLDEM,
    "sitting timeout on_fault save html record db from_hand",
    LONG_RUN,
)
def leaks(
    context: Context,
    bot: Annotated[str | None, Argument(metavar="BOT", help="The bot to examine.")] = None,
    against: Annotated[
        list[str] | None, Option(metavar="BOT...", help="1 to 9 opponents. Default: nash.")
    ] = None,
    # An option takes one word, so the opponents after the first arrive here.
    more: Annotated[list[str] | None, Argument(metavar="OPPONENT", hidden=True)] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Examine this player's stored hands instead.")
    ] = None,
    run: Annotated[
        int | None, Option(metavar="ID", help="Examine a recorded run: its first bot, or --player.")
    ] = None,
    hands: Annotated[int | None, Option(help="To play, or to read. Default: 20,000.")] = None,
    game: Annotated[str | None, Option(help="As for match. Default: nolimit.")] = None,
    save: Annotated[
        str | None, Option(metavar="FILE", help="Write the example hands as .phhs.")
    ] = None,
    db: flags.Db = None,
) -> None:
    """Show where a bot or a recorded player loses, and what to do instead."""
    from feltwork.analysis.leaks.leaks import leaks as examine

    if more and not against:
        raise InputError("Name one bot to examine, and its opponents after --against.")
    if more and str(bot) not in takewhile(lambda word: not word.startswith("--against"), sys.argv):
        raise InputError("With several opponents, put BOT before --against.")
    rivals = [*(against or ()), *(more or ())] or None
    given = runs.settings(context, rule_flags.HOLDEM)
    rules = rule_flags.holdem_rules(**given) if given else None
    result = runs.run(context, "hands", examine, against=rivals, game=rules)

    def repeat(fault: "Fault") -> str:
        changes = {"seed": result.seed, "from_hand": fault.hand, "against": rivals, "more": None}
        return runs.repeat_command(context, **changes)

    runs.conclude(context, result, lambda _: report(result, save, db), repeat, notes=False)


def report(result: "LeaksResult", save: str | None, db: str | None) -> None:
    runs.say_played(
        result, f"{count(result.hands, 'hand')} of {result.game}, in {result.seconds:.1f} s"
    )
    against = f" against {', '.join(result.against)}" if result.against else ""
    say(printable(f"{result.player}{against}; seed {result.seed}"))
    if result.hands:
        _winnings(result.winnings)
    if result.decisions:
        say(
            f"\n{result.reference} proposed something else in {result.departures:,} of "
            f"{count(result.decisions, 'decision')}; {count(result.groups, 'group')} tested."
        )
    for place, leak in enumerate(result.leaks[:SHOWN_LEAKS], 1):
        say()
        _wrapped(f"{place}. {leak.text}", "   ")
        for example in leak.examples:
            hand = f"hand {example.id}: " if example.id else ""
            _wrapped(f"   - {hand}{example.text}", "     ")
    say()
    if smaller := result.leaks[SHOWN_LEAKS:]:
        say(f"--json also lists {count(len(smaller), 'smaller leak')}.")
    if result.leaks:
        say(_how_to_replay(result.leaks[0].examples[0].id, save, db))
    for line in (*result.notes, result.verdict):
        _wrapped(line)


def _how_to_replay(id: int | None, save: str | None, db: str | None) -> str:
    if id:
        words = ["--hand", str(id), *(["--db", db] if db else [])]
    elif save:
        words = [save, "--show"]
    else:
        return "--record or --save FILE.phhs keeps the examples, for `feltwork replay`."
    return f"To replay an example: feltwork replay {shlex.join(words)}"


def _wrapped(text: str, indent: str = "") -> None:
    say(textwrap.fill(printable(text), WIDTH, subsequent_indent=indent, break_on_hyphens=False))


def _winnings(winnings: "Winnings") -> None:
    from feltwork.terminal.range_grid import show_winnings

    _slices("position", (*(winnings.seat or winnings.position), winnings.overall))
    _slices("last acted on", winnings.street)
    _slices("commonest lines", winnings.line[:SHOWN_SLICES])
    _slices("because", winnings.label[:SHOWN_SLICES])
    if winnings.starting_hand:
        say()
        show_winnings(winnings.starting_hand)


def _slices(title: str, slices: "Sequence[Slice]") -> None:
    rows = [
        [s.name, f"{s.hands:,}", f"{s.bb_per_100:+,.1f}", runs.interval(s.low, s.high)]
        for s in slices
    ]
    if rows:
        say()
        say_table([title, "hands", "bb/100", "95% interval"], rows)

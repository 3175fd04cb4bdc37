"""`feltwork tune`."""

import re
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import rule_flags, runs
from feltwork.cli.output import say, say_table
from feltwork.cli.shared_flags import LIMITS, with_flags
from feltwork.errors import InputError
from feltwork.text import count, quote

if TYPE_CHECKING:
    from feltwork.analysis.tune.tune import TuneResult

SHOWN_SETTINGS = 20
_DROPPED = {None: "", "behind": "dropped: clearly behind", "fault": "dropped: a fault"}


@with_flags(rule_flags.HOLDEM, "sitting timeout seed workers cluster", LIMITS, "debug json")
def tune(
    context: Context,
    bot: Annotated[str, Argument(metavar="BOT", help="The bot whose options are tried.")],
    # An option takes one word, so the opponents after the first arrive here too.
    words: Annotated[
        list[str], Argument(metavar="NAME=A/B/C...", help="The values to try for each option.")
    ],
    against: Annotated[
        list[str] | None, Option(metavar="BOT...", help="The opponents. Default: BOT as it is.")
    ] = None,
    hands: Annotated[int | None, Option(help="The most for each setting. Default: 20,000.")] = None,
    confirm_hands: Annotated[
        int | None, Option(help="The fresh hands for the winner. Default: as many.")
    ] = None,
) -> None:
    """Find the best setting of a bot's options, and confirm it on fresh deals."""
    from feltwork.analysis.tune.tune import tune as run

    options: dict[str, list[str]] = {}
    rivals = list(against or ())
    for word in words:
        if found := re.fullmatch(r"([\w-]+)=(.*)", word):
            if "," in found[2] or not all(values := found[2].split("/")):
                raise InputError(f"Write {quote(word)} as name=a/b/c, with spaces between options.")
            options.setdefault(found[1], []).extend(values)
        elif against:
            rivals.append(word)
        else:
            raise InputError(f"Write {quote(word)} as name=a/b/c. Opponents go after --against.")
    rules = rule_flags.holdem_rules(**runs.settings(context, rule_flags.HOLDEM))
    result = runs.run(context, "hands", run, options=options, against=rivals or None, game=rules)
    again = runs.repeat_command(context, seed=result.seed)
    runs.conclude(context, result, report, lambda _: again, resumable=False)


def report(result: "TuneResult") -> None:
    settings = count(len(result.settings) - 1, "setting")
    runs.say_played(result, f"{settings} at {result.game}, in {result.seconds:.1f} s")
    say(f"against {', '.join(result.against)}; seed {result.seed}\n")
    rows = [
        [
            setting.name if setting.options else f"{setting.name} (as it is)",
            _DROPPED[setting.dropped],
            f"{setting.bb_per_100:+,.1f}" if setting.hands else "",
            f"{setting.hands:,}",
        ]
        for setting in result.settings[:SHOWN_SETTINGS]
    ]
    say_table(["setting", "", "bb/100", "hands"], rows, left=2)
    if rest := result.settings[SHOWN_SETTINGS:]:
        say(f"--json lists the other {len(rest):,}.")
    say()
    if result.confirm_hands:
        hands = count(result.confirm_hands, "fresh hand")
        say(f"Luck flatters the winner of a race, so it played {hands}:")
    say(result.verdict)

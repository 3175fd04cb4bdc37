"""`feltwork probe`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from feltwork.cli import flags, probe_report, rule_flags, runs
from feltwork.cli.shared_flags import LONG_RUN, with_flags
from feltwork.errors import InputError

if TYPE_CHECKING:
    from feltwork.analysis.probe.bitpoker import BitProbeResult
    from feltwork.analysis.probe.holdem import ProbeResult

_HOLDEM_PLAY = "bets_from holes sitting"
_HOLDEM_RULES = "blinds stack ante big_blind_ante cap"


@with_flags(
    "blinds stack ante big_blind_ante cap rounds", rule_flags.BITPOKER, "sitting timeout", LONG_RUN
)
def probe(
    context: Context,
    bot: Annotated[str, Argument(metavar="BOT", help="A bot of either game.")],
    hands: Annotated[int | None, Option(help="In all, half in each seat. Default: 2,000.")] = None,
    bets_from: Annotated[
        str | None,
        Option(metavar="STREET", help="Only check and call before this. Default: preflop."),
    ] = None,
    holes: Annotated[
        int | None, Option(help="Ask about only so many holes, for a slow bot. Default: all.")
    ] = None,
    game: Annotated[
        str | None, Option(help="As in match. Default: nolimit, or bitpoker for a bot of that.")
    ] = None,
    rounds: Annotated[
        int | None, Option(help="Of BitPoker, to test the response. Default: 20,000.")
    ] = None,
    debug: flags.Debug = False,
) -> None:
    """Find what an opponent that knows a bot's strategy wins from it, heads-up."""
    from feltwork.analysis.probe.bitpoker import probe_bitpoker
    from feltwork.analysis.probe.holdem import probe as probe_holdem
    from feltwork.arena.checking.check import plays_bitpoker
    from feltwork.entrants.entrant import isolated
    from feltwork.entrants.specs import one_entrant

    result: ProbeResult | BitProbeResult
    limits = runs.isolation(context)
    if game == "bitpoker" or plays_bitpoker(isolated([one_entrant(bot)], limits, debug)[0]):
        strays = f"{_HOLDEM_PLAY} {_HOLDEM_RULES} cluster resume state"
        runs.refuse(context, strays, f"does not apply: {bot} is probed at BitPoker")
        if game not in ("bitpoker", None):
            raise InputError(f"{bot} plays BitPoker, not hold'em.")
        values = runs.settings(context, f"{rule_flags.BITPOKER} timeout")
        own: dict[str, Any] = {"rounds": hands} if hands is not None and rounds is None else {}
        own["rules"], unit = rule_flags.bitpoker_rules(**values), "round"
        result = runs.run(context, "rounds", probe_bitpoker, **own)
    else:
        runs.refuse(
            context, f"rounds {rule_flags.BITPOKER}", f"does not apply: {bot} plays hold'em"
        )
        rules = rule_flags.holdem_rules(**runs.settings(context, f"game {_HOLDEM_RULES}"))
        result, unit = runs.run(context, "hands", probe_holdem, game=rules), "hand"
    again = runs.repeat_command(context, seed=result.seed)
    runs.conclude(context, result, probe_report.report, lambda _: again, unit, unit == "hand")

"""The reports of `feltwork probe`."""

from typing import TYPE_CHECKING

from feltwork.cli import runs
from feltwork.cli.output import say, say_table
from feltwork.text import count

if TYPE_CHECKING:
    from feltwork.analysis.probe.bitpoker import BitProbeResult
    from feltwork.analysis.probe.holdem import ProbeResult

SHOWN_LINES = 8
_READ = {
    "range_policy": "from range_policy()",
    "policy": "from policy(), hole by hole",
    "act": "by asking what it would do with other holes",
    "memory": "by asking a second instance, which may not remember all that the first does",
}
_MISREAD = {
    "range_policy": "Its moves do not follow its range_policy(), so that was not used.",
    "policy": "Its moves do not follow its policy(), so that was not used.",
    "act": "Its answers depend on more than the view and its dice, which widens the interval.",
}


def report(result: "ProbeResult | BitProbeResult") -> None:
    from feltwork.analysis.probe.holdem import ProbeResult

    if isinstance(result, ProbeResult):
        _holdem(result)
    else:
        _bitpoker(result)


def _holdem(result: "ProbeResult") -> None:
    runs.say_played(
        result, f"{count(result.hands, 'hand')} of {result.rules}, in {result.seconds:.1f} s"
    )
    if not result.hands:
        return
    say(f"The probe bets from the {result.bets_from} on; seed {result.seed}")
    say(f"It reads {result.name}'s range {_READ[result.reading]}.")
    for reading in result.misread:
        say(_MISREAD[reading])
    for reading in result.unstated:
        say(f"Its {reading}() is None at some spots, so that was not used.")
    rows = [
        [line.street, line.text, f"{line.share:.1%}", f"{line.bot_folds:.0%}", f"{line.gain:+,.1f}"]
        for line in result.lines[:SHOWN_LINES]
        if line.gain > 0
    ]
    if rows:
        say("\nThe lines that win most, compared with checking the same cards down:")
        say_table(["street", "line", "hands", "bot folds", "bb/100"], rows, left=2)
    say(
        f"\nThe probe wins {result.bb_per_100:+,.1f} bb/100 from {result.name} "
        f"(95% interval {runs.interval(result.low, result.high)})."
    )
    other = "turn" if result.bets_from == "preflop" else "preflop"
    say(f"This is a lower bound: a true best response wins more, and --bets-from {other} may.")


def _bitpoker(result: "BitProbeResult") -> None:
    runs.say_played(result, f"{count(result.rounds, 'round')} of BitPoker; seed {result.seed}")
    if not result.rounds:
        return
    rows = [
        [
            str(line.card),
            f"{line.bet:,}",
            "" if line.agrees is None else f"{line.agrees:.0%}",
            f"{line.points_per_round:+z,.2f}",
        ]
        for line in result.lines[:SHOWN_LINES]
    ]
    say("\nThe cards that win most, and how the response opens with them:")
    say_table(["card", "first bet", "agrees to more", "points a round"], rows, left=0)
    won = f"wins {result.points_per_round:z,.2f} points a round from {result.name}"
    if result.exact:
        say(f"\nA best response {won}, exactly. In play it won {result.played:z,.1f}.")
        return
    say(f"\nThe probe {won} (95% interval {runs.interval(result.low, result.high)}).")
    say("This is a lower bound: the bot learns, or its answers could only be sampled.")
    say(f"From those answers, before any play, the probe expected {result.expected:z,.2f}.")

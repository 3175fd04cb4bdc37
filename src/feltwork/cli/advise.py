"""`feltwork advise`."""

import re
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from math import comb, isclose
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from feltwork.cli import flags, rule_flags, runs
from feltwork.cli.output import say, say_json, say_table
from feltwork.cli.shared_flags import with_flags
from feltwork.errors import InputError

if TYPE_CHECKING:
    from feltwork.analysis.advise import Advice


@with_flags(rule_flags.STAKES, "model preflop postflop depth db site rollouts seed workers json")
def advise(
    context: Context,
    file: Annotated[str | None, Argument(help="A .phh hand that stops midway.")] = None,
    hole: Annotated[str | None, Option(help="Instead of a file: your cards, as AsKd.")] = None,
    board: Annotated[str | None, Option(help="The board so far.")] = None,
    actions: Annotated[
        str | None, Option(help='From after the blinds, as "UTG raise 2.5bb, BB call, check".')
    ] = None,
    position: Annotated[
        str | None, Option(help="Who is to act, as BTN. Those before it fold, or check.")
    ] = None,
    players: Annotated[int | None, Option(help="The seats at the table. Default: 2.")] = None,
    game: Annotated[str | None, Option(help="As for match. Default: nolimit.")] = None,
    hand: Annotated[
        int | None, Option(metavar="N", help="Instead of a file: a stored hand, with --step.")
    ] = None,
    step: Annotated[int | None, Option(help="The step of its replay that shows the move.")] = None,
    ranges: Annotated[
        list[str] | None,
        Option("--range", help='What the opponents hold now, as "TT+,AK" or "BTN=TT+,AK".'),
    ] = None,
    exact: Annotated[
        bool, Option("--exact", help="Solve a heads-up flop too. It takes minutes.")
    ] = False,
    against: Annotated[
        str | None, Option(metavar="NAME", help="Also the best play against this stored player.")
    ] = None,
    model: Annotated[
        str | None, Option(help="Also the best play against this opponent model.")
    ] = None,
    preflop: Annotated[
        str | None, Option(help="tight (the default), loose, or any --postflop model.")
    ] = None,
    postflop: Annotated[
        str | None,
        Option(help="draws (the default), made, uniform, recursive, nash, or a .py file."),
    ] = None,
    depth: Annotated[int | None, Option(help="How deep opponents read ranges, 0 to 4.")] = None,
    rollouts: Annotated[int, Option(help="Hands to play out for each action.")] = 50_000,
    json: flags.Json = False,
) -> None:
    """Show the equilibrium's play in one spot, the ranges, and what each action is worth."""
    from feltwork.analysis.advise import advise as run
    from feltwork.games.spot import spot

    typed = runs.settings(context, "hole board actions position players")
    rules = runs.settings(context, rule_flags.HOLDEM)
    if sum(map(bool, (file, typed or rules, hand is not None))) != 1 or (
        (typed or rules) and not hole
    ):
        raise InputError(
            "Give either a .phh file, or --hole with the flags that set up a spot, "
            "or --hand and --step."
        )
    names = "hand step exact model preflop postflop depth against db site rollouts seed workers"
    with redirect_stdout(sys.stderr):  # a user's model may print
        advice = run(
            spot(**typed, game=rule_flags.holdem_rules(**rules)) if hole else file,
            ranges=_ranges(ranges or []),
            **runs.settings(context, names),
        )
    if json:
        say_json(asdict(advice))
    else:
        report(advice)


def _ranges(texts: list[str]) -> str | dict[str, str] | None:
    pieces = [text.rpartition("=") for text in texts]
    if all(named for _, named, _ in pieces):
        return {who.strip(): holes for who, _, holes in pieces} or None
    if len(texts) > 1:
        raise InputError('With several ranges, say whose each is, as --range "BTN=TT+,AK".')
    return texts[0]


def _who(advice: "Advice", name: str) -> str:
    """The position, and the name too unless it is only a seat's number."""
    position = advice.positions[name]
    return position if re.fullmatch(r"p\d+", name) else f"{position} ({name})"


def _is_any_hole(advice: "Advice", holes: dict[str, float]) -> bool:
    unseen = 52 - len(advice.hole + advice.board) // 2
    return len(holes) == comb(unseen, 2) and isclose(min(holes.values()), max(holes.values()))


def report(advice: "Advice") -> None:
    from feltwork.terminal.range_grid import show_ranges

    board = f" on {advice.board}" if advice.board else ""
    pot = f"{advice.pot:,} ({advice.pot / advice.big_blind:,.4g}bb)"
    say(f"{_who(advice, advice.player)} holds {advice.hole}{board}; the pot is {pot}.\n")
    ranges = {_who(advice, name): holes for name, holes in advice.ranges.items()}
    if unread := [who for who, holes in ranges.items() if _is_any_hole(advice, holes)]:
        say(f"Any two cards: {', '.join(unread)}.\n")
    if read := {who: holes for who, holes in ranges.items() if who not in unread}:
        show_ranges(read)
    odds = advice.chances
    say(f"Best hand now: {odds.now:.1%}. With the board dealt out: {odds.equity:.1%}.")
    if len(advice.board) < len("2c3c4c5c6c"):
        say(f"Overtakes if behind: {odds.overtake:.1%}. Overtaken if ahead: {odds.overtaken:.1%}.")
    _report_moves(advice, "Against the model" if advice.equilibrium else "Advice")
    if advice.equilibrium:
        _report_moves(advice.equilibrium, "At equilibrium")


def _report_moves(advice: "Advice", title: str) -> None:
    places, mix = 1 if isinstance(advice.pot, int) else 3, {m.text: m for m in advice.mix}
    rows = []
    for choice in advice.choices:
        row = {"action": choice.text}
        if mix:
            move = mix.get(choice.text)
            row[f"with {advice.hole}"] = f"{move.chance if move else 0:.0%}"
            row["with the range"] = f"{move.share if move else 0:.0%}"
        row["EV"] = f"{choice.ev:+,.{places}f}"
        if advice.rollouts:
            row["error"] = f"{choice.error:,.{places}f}"
        rows.append(row)
    source = f"from the {advice.source}" if mix else "by EV"
    say(f"\n{title}: {advice.move.text}, {source.replace('or fold', 'or fold chart')}.")
    say_table(list(rows[0]), [list(row.values()) for row in rows])
    if advice.rollouts:
        say(f"The EVs are estimates, from {advice.rollouts:,} rollouts each; seed {advice.seed}.")
        best = advice.choices[0].text
        if mix and not (best in mix and mix[best].chance):
            say(f"The top EV is outside the mix: it holds only while no one expects that {best}.")

"""Flags that several commands share, so that each means the same everywhere."""

from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON object instead of the report.")]
Db = Annotated[
    str | None,
    Option(metavar="FILE", help="The store. Default: $FELTWORK_DB, else in your data folder."),
]
Record = Annotated[
    bool, Option("--record", help="Keep the run and its hands in the store. --db implies it.")
]
Site = Annotated[str | None, Option(metavar="NAME", help="Only this site.")]
Seed = Annotated[int | None, Option(help="Repeat a run exactly. Default: a fresh seed.")]
Workers = Annotated[int | None, Option(help="Cores to use. Default: all.")]
Timeout = Annotated[
    float | None,
    Option(metavar="SECONDS", help="For each move. Default: 5 in hold'em, 1 in BitPoker."),
]
Debug = Annotated[
    bool, Option("--debug", help="Play in this process with no clock, so that breakpoint() works.")
]
Isolate = Annotated[
    bool, Option("--isolate", help="Run each bot in a process of its own. Its limits imply this.")
]
TimeBank = Annotated[
    float | None, Option(metavar="SECONDS", help="Limit for a bot's whole sitting. Default: none.")
]
Memory = Annotated[int | None, Option(metavar="MB", help="Limit for each bot. Default: 1,024.")]
LogSize = Annotated[
    int | None, Option(metavar="KB", help="Limit for each bot's log. Default: 1,024.")
]
BuildTime = Annotated[
    float | None, Option(metavar="SECONDS", help="Limit for a submission's build. Default: 120.")
]
Submissions = Annotated[
    str | None,
    Option(metavar="FOLDER", help="Each subfolder or .zip in it is one entrant, under its name."),
]
Logs = Annotated[
    str | None,
    Option(metavar="FOLDER", help="For isolated bots' output. Default: a temporary one."),
]
_ON_FAULT = Option(
    metavar="disqualify|fold", help="End the run at a bot's fault, or fold and go on."
)
OnFault = Annotated[str, _ON_FAULT]
MaybeOnFault = Annotated[str | None, _ON_FAULT]
Acpc = Annotated[
    bool, Option("--acpc", help="Speak the ACPC protocol 2.0.0. --game is then a .game file.")
]
Until = Annotated[
    str | None,
    Option(
        metavar="decided|MARGIN",
        help="Stop at a verdict, or at this margin either way. --hands is then the cap, "
        "by default 2,000,000.",
    ),
]
Estimator = Annotated[str, Option(metavar="aivat|duplicate|plain", help="How luck is taken out.")]
Sitting = Annotated[
    int | None, Option(help="The deals for which a bot keeps its memory. Default: up to 1,000.")
]
Html = Annotated[
    str | None, Option(metavar="FILE", help="Also write the report as one .html file, to send.")
]
Save = Annotated[str | None, Option(metavar="FILE", help="Write the hands as .phhs.")]
Plot = Annotated[
    str | None, Option(metavar="FILE", help="Draw the winnings over time: .png, .svg or .pdf.")
]
FromHand = Annotated[int, Option(help="Skip the sittings that end before this hand.")]
Cluster = Annotated[
    str | None,
    Option(metavar="ADDRESS|local", help="Play on this Dask scheduler's workers, or start one."),
]
Resume = Annotated[
    bool, Option("--resume", help="Go on with the unfinished run of this same command.")
]
State = Annotated[
    str | None,
    Option(metavar="FILE", help="Save each sitting here, to resume. Default: your state folder."),
]

"""What `leaks` finds. docs/how-to/leaks.md describes each field."""

from dataclasses import dataclass

from feltwork.results import Reported
from feltwork.workers.fault import Fault


@dataclass(frozen=True, kw_only=True)
class Example:
    hand: int  # its place among the hands that were looked at, from 1
    id: int | None  # in the store, for `replay --hand`
    spot: str
    played: str
    better: str
    gain: float  # big blinds that the better choice won here, over the one that was played
    phh: str
    text: str = ""  # the spot and both choices, with positions and in big blinds


@dataclass(frozen=True, kw_only=True)
class Leak:
    """`bb_per_100` is the cost, over all hands. The intervals of all leaks hold together at 95%."""

    street: str
    action: str  # what was played: fold, check, call, bet or raise
    better: str  # what was most often proposed instead
    when: str  # such as `with strong hands`; empty if nothing narrows it down
    label: str  # the `because` of most of these decisions, if they share one
    bb_per_100: float
    low: float
    high: float
    decisions: int
    measured: bool  # False if a model stood in for the opponents
    text: str
    examples: tuple[Example, ...]


@dataclass(frozen=True, kw_only=True)
class Slice:
    """What some of the hands won, in raw chips. With too few of them there is no interval."""

    name: str
    hands: int
    bb_per_100: float | None  # of these hands; None if there are none
    low: float | None
    high: float | None


@dataclass(frozen=True, kw_only=True)
class Winnings:
    overall: Slice
    position: tuple[Slice, ...]
    street: tuple[Slice, ...]  # the last on which the player acted
    starting_hand: tuple[Slice, ...]  # the 13 x 13 grid row by row; empty if holes are unknown
    line: tuple[Slice, ...]  # the commonest first
    label: tuple[Slice, ...]  # a hand counts for each `because` that it used
    seat: tuple[Slice, ...] = ()  # as `position`, but from UTG to BB


@dataclass(frozen=True, kw_only=True)
class LeaksResult(Reported):
    """Where a player loses, and what to do instead.

    Attributes:
        player: the name of the one who was examined.
        against: the opponents. It is empty for recorded hands.
        game: the rules, in words.
        reference: who proposed the better choices.
        verdict: the result in one sentence.
        leaks: each with its cost, its cure and example hands, the costliest first.
        notes: what these hands cannot tell.
        winnings: by position, street, starting hand, line and reason.
        hands: how many were looked at.
        decisions: how many were put to the reference.
        departures: those of them where it proposed something else.
        groups: how many kinds of departure were tested. The intervals allow for that.
        margin: a leak that costs less than this, in bb/100, may have been missed.
        seconds: the time taken.
        seed: repeats the run.
        faults: what bots did wrong, each as a `Fault`.
        disqualified: the name of a bot whose fault ended the run.
        interrupted: whether Ctrl-C or SIGTERM stopped it.
        run: its id in the store, if it was recorded.
    """

    _LISTED = "leaks"

    player: str
    against: tuple[str, ...]
    game: str
    reference: str
    verdict: str
    leaks: tuple[Leak, ...]
    notes: tuple[str, ...]
    winnings: Winnings
    hands: int
    decisions: int
    departures: int
    groups: int
    margin: float | None
    seconds: float
    seed: int
    faults: tuple[Fault, ...]
    disqualified: str | None
    interrupted: bool
    run: int | None = None

"""What `advise` is asked about: a file that stops midway, a stored hand, and typed ranges."""

from collections.abc import Mapping
from itertools import islice
from os import PathLike
from typing import TypeAlias

from feltwork.cards.holes import unblocked
from feltwork.cards.ranges import Range, RangeLike
from feltwork.cards.weights import Floats
from feltwork.checks import whole
from feltwork.errors import InputError
from feltwork.games.event import BOARD_CARDS, DECISIONS, STREETS
from feltwork.games.setup import UNLIMITED
from feltwork.games.view import View, holding
from feltwork.games.words.read import read_position
from feltwork.history.phh.reader import play_back
from feltwork.history.skipped import Skipped
from feltwork.models.decisions import decisions
from feltwork.store.database import Location
from feltwork.store.store import open_existing
from feltwork.text import printable, quote

RangesLike: TypeAlias = "RangeLike | Mapping[str, RangeLike]"
Typed: TypeAlias = Mapping[int, Floats]  # by seat, the probability of each hole


def read_spot(path: object) -> tuple[View, int]:
    """The view at the end of the file's one hand, and how many chips make one of its money."""
    if not isinstance(path, str | PathLike):
        raise InputError(f"A spot is a view or a .phh file, not {quote(path)}.")
    first, *others = islice(play_back(path), 2)
    if isinstance(first, Skipped):
        raise InputError(str(first))
    if others:
        raise InputError(f"{path} holds several hands. Save the one to advise on as a .phh file.")
    table = first.playback.table()
    if table.turn < 0:
        raise InputError(f"{path}: the betting is over. Cut the actions off before a decision.")
    view = table.view()
    if len(view.board) != BOARD_CARDS[view.street]:
        raise InputError(f"{path}: the {STREETS[view.street].name.lower()} is not known yet.")
    if not view.hole:
        player = printable(view.names[view.seat])
        raise InputError(f"{path}: {player} is to act, but the file does not give that hole.")
    _check_stacks(view, str(path))
    return view, 10**first.playback.decimals


def stored_spot(db: Location, number: int | str, step: int, site: str | None) -> tuple[View, int]:
    """The same for the move that a stored hand's replay shows at `step`, before it is made."""
    with open_existing(db) as store:
        hand = store.hand(number, site)
    name = f"Hand {printable(str(number))}"
    if not (made := decisions(hand)):
        raise InputError(f"{name} has no betting that the rules can follow.")
    shown = [event.kind for event in hand.events if event.kind in (*DECISIONS, "board")]
    steps = [at for at, kind in enumerate(shown, 1) if kind != "board"]
    if whole("step", step, 0, UNLIMITED) not in steps:
        nearest = min(steps, key=lambda at: (abs(at - step), -at))
        raise InputError(f"{name} has no move at step {step}. The nearest is at step {nearest}.")
    situation, event = made[steps.index(step)]
    if len(hole := hand.holes[event.seat]) != 2:
        raise InputError(f"{name}: {printable(event.player)} acts there, with an unknown hole.")
    view = holding(situation, hole)
    _check_stacks(view, name)
    return view, 10**hand.decimals


def typed_ranges(view: View, ranges: "RangesLike | None") -> Typed:
    """One range is every opponent's. A mapping's keys are players' names, or positions."""
    if ranges is None:
        return {}
    if not isinstance(ranges, Mapping):
        return {seat: _possible(view, seat, ranges) for seat in view.opponents}
    typed = {}
    for who, holes in ranges.items():
        seat = view.names.index(who) if who in view.names else read_position(who, view.setup)
        if seat not in view.opponents:
            left = ", ".join(view.positions[seat] for seat in view.opponents)
            raise InputError(f"{quote(who)} is not an opponent here. Still in: {left}.")
        typed[seat] = _possible(view, seat, holes)
    return typed


def _possible(view: View, seat: int, holes: RangeLike) -> Floats:
    weights: Floats = Range(holes).weights * unblocked(view.board + view.hole)
    if not weights.any():
        position = view.positions[seat]
        raise InputError(f"The board and your hole leave nothing of the range of {position}.")
    weights /= weights.sum()
    return weights


def _check_stacks(view: View, place: str) -> None:
    deepest = max(view.setup.stacks[seat] for seat in view.opponents)
    if view.setup.betting != "limit" and min(view.setup.stacks[view.seat], deepest) >= UNLIMITED:
        raise InputError(f"{place}: what a bet is worth depends on the stacks. Give them, not inf.")

"""Plays the hands of PHH files through the engine, and reports the stacks that they end with."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from operator import sub
from typing import TYPE_CHECKING

from feltwork.games.setup import UNLIMITED
from feltwork.history.amounts import Amount, from_chips, is_unlimited
from feltwork.history.phh.reader import PlayedBack, play_back
from feltwork.history.phh.setup import MAX_AMOUNT_CHIPS, is_amount
from feltwork.history.skipped import Skipped
from feltwork.history.text_files import Paths
from feltwork.results import Reported

if TYPE_CHECKING:
    from feltwork.games.hand import Hand

STOPS_MIDWAY = "The record stops before the pot is won. These are the stacks as they stand."


@dataclass(frozen=True, slots=True, kw_only=True)
class ReplayedHand:
    """One hand of `replay`, which starts at `line` of `file`. Its tuples are by seat.

    Amounts are in the file's unit: `int`, or `Decimal` if it has decimals. `note` says that the
    hand stops midway, or that the file records other stacks.
    """

    file: str
    line: int
    players: tuple[str, ...]
    finishing_stacks: tuple[Amount | None, ...]  # None for a stack that the file does not know
    nets: tuple[Amount, ...]
    finished: bool  # if not, the chips in the pot are in nobody's stack
    note: str
    text: str  # the hand told in full, if that was asked for


@dataclass(frozen=True, kw_only=True)
class ReplayResult(Reported):
    """What `replay` gives: the `hands` in order, and those `skipped` with their reasons."""

    _LISTED = "hands"

    hands: tuple[ReplayedHand, ...]
    skipped: tuple[Skipped, ...]


def replay(paths: Paths, *, show: bool = False) -> ReplayResult:
    """Work out the finishing stacks of the PHH hands in `paths`: a file, a folder, or a list.

    The stacks follow from the actions, before any rake. The record decides only what they cannot:
    who gets an odd chip, and who won with cards that it does not know. With `show`, each hand is
    also told in its `text`. Returns the hands, and those that were skipped.
    """
    items = list(replay_each(paths, show))
    return ReplayResult(
        hands=tuple(item for item in items if isinstance(item, ReplayedHand)),
        skipped=tuple(item for item in items if isinstance(item, Skipped)),
    )


def replay_each(paths: Paths, show: bool) -> Iterator[ReplayedHand | Skipped]:
    """As `replay`, a hand at a time."""
    return (item if isinstance(item, Skipped) else _settle(item, show) for item in play_back(paths))


def as_replayed(hand: "Hand", file: str, line: int) -> ReplayedHand:
    """A finished hand, told in full. Its stacks stand as recorded, so any rake stays paid."""
    from feltwork.history.narration import tell

    decimals, chips = hand.decimals, hand.finishing_stacks or ()
    return ReplayedHand(
        file=file,
        line=line,
        players=hand.players,
        finishing_stacks=tuple(None if is_unlimited(c) else from_chips(c, decimals) for c in chips),
        nets=tuple(from_chips(net, decimals) for net in hand.nets or ()),
        finished=True,
        note="",
        text=tell(hand),
    )


def _settle(played: PlayedBack, show: bool) -> ReplayedHand:
    playback = played.playback
    ranks, decimals = playback.ranks(), playback.decimals
    chips = playback.state.stacks if ranks is None else playback.state.settle(ranks)
    followed = _as_recorded(played, None if ranks is None else chips)
    if followed:
        chips, decimals = followed.finishing_stacks or (), followed.decimals
    start = followed.setup.stacks if followed else playback.setup.stacks
    finished = ranks is not None or followed is not None
    gains = tuple(map(sub, chips, start))
    stacks: tuple[Amount | None, ...] = chips
    if decimals or UNLIMITED in playback.setup.stacks:
        stacks = tuple(None if is_unlimited(c) else from_chips(c, decimals) for c in chips)
    return ReplayedHand(
        file=played.file,
        line=played.line,
        players=playback.names,
        finishing_stacks=stacks,
        nets=tuple(from_chips(gain, decimals) for gain in gains) if decimals else gains,
        finished=finished,
        note=_disagreement(played, stacks) if finished else STOPS_MIDWAY,
        text=_told(followed or played.hand()) if show else "",
    )


def _as_recorded(played: PlayedBack, ours: tuple[int, ...] | None) -> "Hand | None":
    """The hand, if its record names winners or places odd chips that the actions do not."""
    playback, recorded = played.playback, played.fields.get("finishing_stacks")
    if ours is None:
        hand = played.as_recorded() if playback.state.turn < 0 else None
        return hand if hand and hand.finishing_stacks else None
    if recorded is None or recorded == [from_chips(chips, playback.decimals) for chips in ours]:
        return None
    hand = played.as_recorded()
    return hand if not hand.rake and hand.decimals == playback.decimals else None


def _told(hand: "Hand") -> str:
    from feltwork.history.narration import tell  # late: it loads NumPy, which stacks do not need

    return tell(hand)


def _disagreement(played: PlayedBack, ours: tuple[Amount | None, ...]) -> str:
    """A note if the file's own finishing stacks are not those that its actions give."""
    recorded = played.fields.get("finishing_stacks")
    if recorded is None or recorded == list(ours):
        return ""
    if not isinstance(recorded, list) or len(recorded) != len(ours):
        return "The file's finishing_stacks are not one for each player, and were not used."
    playback, wrong = played.playback, []
    chip = from_chips(1, playback.decimals)
    # A file may share odd chips in fractions, where we give them whole to the first winner.
    odd_chips = max(len(playback.state.live) - 1, 1)
    for name, theirs, stack in zip(playback.names, recorded, ours, strict=True):
        if stack is None or theirs == Decimal("inf"):
            continue
        if not is_amount(theirs) or not -MAX_AMOUNT_CHIPS <= theirs <= MAX_AMOUNT_CHIPS:
            wrong.append(f"{name} no amount")
        elif theirs != stack and not (theirs % chip and abs(theirs - stack) < odd_chips * chip):
            wrong.append(f"{name} {theirs:,}")
    if not wrong:
        return ""
    return f"These stacks follow from the actions, but the file records: {', '.join(wrong)}."

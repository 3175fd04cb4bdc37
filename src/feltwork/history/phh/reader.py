"""Reads .phh and .phhs files a hand at a time. A hand that cannot be read costs no other."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from functools import partial
from typing import NamedTuple, TypeVar

from feltwork.errors import IllegalActionError, InputError
from feltwork.games.hand import Hand
from feltwork.games.setup import MAX_SEATS, Setup
from feltwork.history.amounts import CURRENCY_SYMBOLS
from feltwork.history.phh.actions import at_action, read_steps
from feltwork.history.phh.files import HandText, file_blocks, find_files, hand_texts
from feltwork.history.phh.outcome import Outcomes
from feltwork.history.phh.pokerkit_rules import PokerkitPlayback
from feltwork.history.phh.record import has_record, read_record
from feltwork.history.phh.setup import by_seat, check_variant, read_setup, required
from feltwork.history.phh.toml import FieldError, Fields, line_of, parse_fields
from feltwork.history.playback import Playback
from feltwork.history.skipped import Skipped
from feltwork.history.step import Step
from feltwork.history.text_files import Paths
from feltwork.history.zones import zone_abbreviated, zone_named

Read = TypeVar("Read")


class PlayedBack(NamedTuple):
    """A hand of a file, played as far as its actions go."""

    file: str
    line: int
    fields: Fields
    playback: Playback

    def hand(self) -> Hand:
        """The hand as its actions alone give it."""
        return self.playback.record(**_about(self.fields))

    def as_recorded(self) -> Hand:
        """The hand with the rake, the odd chips and the winners that its other fields record."""
        return Outcomes().settle(self.playback, self.fields, _about(self.fields))


def read_phh(paths: Paths) -> Iterator[Hand | Skipped]:
    """Read the PHH hands of `paths`: a file, a folder, or a list of them.

    Yields a `Hand`, or a `Skipped` with the place and the reason, for each hand in turn. Results
    are after rake, where `finishing_stacks` or `winnings` show one. A path that does not exist
    raises InputError, before anything is read.
    """
    files = find_files(paths)
    return (
        item
        for file in files
        for item in _read_file(file, file_blocks(file), partial(_hand, Outcomes()))
    )


def read_finished(file: str, blocks: Iterable[str]) -> Iterator[Hand | Skipped]:
    """As `read_phh` for the text `blocks` of one `file`, but a hand must be played to the end."""
    return _read_file(file, blocks, partial(_finished_hand, Outcomes()))


def parse_phh(text: str) -> Hand:
    """The hand that `format_phh` wrote as this text."""
    return _hand(Outcomes(), "", 1, parse_fields(HandText(1, text.split("\n"), False, False)))


def play_back(paths: Paths) -> Iterator[PlayedBack | Skipped]:
    """As `read_phh`, but each hand is left in the engine, where its actions end."""
    files = find_files(paths)
    return (item for file in files for item in _read_file(file, file_blocks(file), _play_hand))


def _read_file(
    file: str, blocks: Iterable[str], read: Callable[[str, int, Fields], Read]
) -> Iterator[Read | Skipped]:
    text = None
    try:
        for text in hand_texts(blocks):
            try:
                yield read(file, text.line, parse_fields(text))
            except FieldError as error:
                yield Skipped(file=file, line=line_of(error, text), reason=str(error))
            except InputError as error:
                yield Skipped(file=file, line=text.line, reason=str(error))
            except RecursionError:
                yield Skipped(file=file, line=text.line, reason="A value is nested too deeply.")
    except OSError as error:
        line = text.line + len(text.lines) if text else 1
        yield Skipped(file=file, line=line, reason=f"Cannot read this file: {error.strerror}.")
    else:
        if text is None:
            yield Skipped(file=file, line=1, reason="This file holds no hands.")


def _hand(outcomes: Outcomes, file: str, line: int, fields: Fields) -> Hand:
    if not has_record(fields):
        return outcomes.settle(_play_hand(file, line, fields).playback, fields, _about(fields))
    names = required(fields, "players")
    if not isinstance(names, list) or not 2 <= len(names) <= MAX_SEATS:
        raise FieldError(f"players must list 2 to {MAX_SEATS} names.", "players")
    return read_record(fields, _names(fields, len(names)), **_about(fields))


def _finished_hand(outcomes: Outcomes, file: str, line: int, fields: Fields) -> Hand:
    hand = _hand(outcomes, file, line, fields)
    if hand.finishing_stacks is None:
        raise InputError("The record stops before it tells who wins the pot.")
    return hand


def _about(fields: Fields) -> Fields:
    return {
        "site": _text(fields, "_site", "venue"),
        "id": _text(fields, "_id", "hand"),
        "time": _time(fields),
        "unit": _text(fields, "_unit", "currency") or _unit(_text(fields, "currency_symbol")),
    }


def _unit(symbol: str) -> str:
    return CURRENCY_SYMBOLS.get(symbol, symbol or "chips")


def _play_hand(file: str, line: int, fields: Fields) -> PlayedBack:
    check_variant(fields)
    steps, decimals = read_steps(fields)
    setup, decimals = read_setup(fields, decimals)
    if "_reasons" in fields:
        _add_reasons(steps, fields["_reasons"])
    playback = Playback(setup, _names(fields, len(setup.stacks)), decimals)
    try:
        playback.play(steps)
    except IllegalActionError as error:
        if "_rules" not in fields:
            with suppress(IllegalActionError):
                other = PokerkitPlayback(setup, playback.names, decimals, _posts(fields, setup))
                other.play(steps)
                return PlayedBack(file, line, fields, other)
        raise at_action(fields["actions"], playback.played, error) from None
    return PlayedBack(file, line, fields, playback)


def _posts(fields: Fields, setup: Setup) -> list[bool]:
    """For each seat, whether its blind is negative."""
    blinds = by_seat(fields, "blinds_or_straddles", len(setup.stacks))
    return [blind < 0 for blind in (blinds[::-1] if len(blinds) == 2 else blinds)]


def _names(fields: Fields, seats: int) -> tuple[str, ...]:
    if "players" not in fields:
        return tuple(f"p{seat + 1}" for seat in range(seats))
    names = fields["players"]
    if not isinstance(names, list) or len(names) != seats or set(map(type, names)) != {str}:
        raise FieldError(f"players must list {seats} names, one for each stack.", "players")
    return tuple(names)


def _add_reasons(steps: list[Step], reasons: object) -> None:
    """Entries of another shape may be another program's, and are passed over."""
    for reason in reasons if isinstance(reasons, list) else ():
        match reason:
            case [int(number), str(label), str(detail), *_] if 1 <= number <= len(steps):
                step = steps[number - 1]
                steps[number - 1] = Step(
                    step.kind, step.seat, step.cards, step.amount, (label, detail)
                )


def _text(fields: Fields, *keys: str) -> str:
    for key in keys:
        if type(fields.get(key)) in (str, int):
            return str(fields[key])
    return ""


def _time(fields: Fields) -> datetime | None:
    """When the hand was played, if its whole date is given; midnight if no time is."""
    if "day" not in fields:
        return None
    try:
        day = datetime(fields["year"], fields["month"], fields["day"])
        zone = zone_named(_text(fields, "time_zone"))
        zone = zone or zone_abbreviated(_text(fields, "time_zone_abbreviation"))
        return datetime.combine(day, fields.get("time", time()), zone)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None

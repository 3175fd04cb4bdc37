"""Reads the logs of the ACPC dealer, and checks each hand's winnings by playing it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal

from feltwork.errors import FeltworkError, InputError
from feltwork.games import showdown
from feltwork.games.event import BOARD_CARDS
from feltwork.games.hand import Hand
from feltwork.games.setup import Setup
from feltwork.history.amounts import MIN_DECIMALS, to_chips
from feltwork.history.site_names import ACPC
from feltwork.history.sites.acpc_game import Evidence, Game, Logged, setup_of
from feltwork.history.sites.acpc_gamedef import LOG_COMMENT, parse_gamedef, scaled
from feltwork.history.sites.acpc_notation import parse_betting, parse_deal, play_betting
from feltwork.history.sites.draft import CUT_OFF
from feltwork.history.sites.hand_text import HandText
from feltwork.history.skipped import Skipped

LOOK_AHEAD_HANDS = 1_000

TITLE = "# name/game/hands/seed "
_STATE = re.compile(r"STATE:([0-9]{1,12}):([^:]*):([^:]*):([^:]*):(.+)")
_WINNINGS = re.compile(r"-?[0-9]{1,12}(?:\.[0-9]{1,12})?")


def read(
    lines: Iterable[HandText],
    file: str,
    game: Setup | None = None,
    note: Callable[[str], None] | None = None,
) -> Iterator[Hand | Skipped]:
    """The hands of one log, or of several in a row, from a `HandText` for each line.

    `game` gives the rules of a log that does not state them. `note` is told of each log that was
    only partly read, and `file` names the text there and in a skip.
    """
    log = _Log(file, game)
    for hand_text in lines:
        text = hand_text.lines[0][1]
        if text.startswith((TITLE, "SCORE:")):
            yield from log.close(note)
            log = _Log(file, game, text.removeprefix(TITLE) if text[0] == "#" else "")
        elif text.startswith(LOG_COMMENT):
            with suppress(InputError):  # if it is damaged, the hands tell the rules
                log.stated = parse_gamedef(text.removeprefix(LOG_COMMENT).split(";"))
        elif text.startswith("STATE") or "|" in text:  # else a comment, or a dealer's warning
            if text[0] in "#;":
                continue
            hand = log.parse(hand_text)
            if isinstance(hand, Logged) and log.is_over_before(hand):
                yield from log.close(note)
                log = _Log(file, game)
            log.add(hand_text.start, hand)
            if len(log.waiting) >= LOOK_AHEAD_HANDS:
                yield from log.flush()
    yield from log.close(note)


class _Log:
    """One match. Its hands wait until enough of them have been seen to tell its rules."""

    def __init__(self, file: str, game: Setup | None, title: str = "") -> None:
        self.file = file
        self.waiting: list[tuple[int, Logged | Skipped]] = []
        self.stated = game
        self._evidence = Evidence(title)
        self._last: Logged | None = None
        words = title.split()
        self._prefix = f"{words[0]}/{words[-1]}/" if words else ""  # the match's name and seed
        self._hands_in_title = int(words[-2]) if re.fullmatch(r".* [0-9]{1,12} \S+", title) else 0
        self._listed = self._read = 0

    def parse(self, hand_text: HandText) -> Logged | Skipped:
        try:
            hand_text.check_size()
            hand = _parse(hand_text.lines[0][1])
            known, name = self._last.names if self._last else (), hand.names[-1]
            missing = set(known) - set(hand.names)
            if name not in known and len(missing) == 1 and missing.pop().startswith(name):
                raise InputError(CUT_OFF)
        except InputError as error:
            return Skipped(file=self.file, line=hand_text.start, reason=str(error))
        return hand

    def is_over_before(self, hand: Logged) -> bool:
        """Whether `hand` starts another log, which lacks the comments that would say so."""
        return self._last is not None and hand.number == 0

    def add(self, line: int, hand: Logged | Skipped) -> None:
        self.waiting.append((line, hand))
        if isinstance(hand, Logged):
            self._evidence.add(hand)
            self._last = hand

    def flush(self) -> Iterator[Hand | Skipped]:
        game, waiting, self.waiting = self._evidence.game(), self.waiting, []
        for line, hand in waiting:
            item = hand if isinstance(hand, Skipped) else self._play(line, hand, game)
            self._listed += 1
            if isinstance(item, Hand):
                self._read += 1
            yield item

    def close(self, note: Callable[[str], None] | None) -> Iterator[Hand | Skipped]:
        yield from self.flush()
        hands = max(self._listed, self._hands_in_title)
        if note and 0 < self._read < hands:
            guessed = self._read < self._listed and not self.stated
            advice = " Its rules were guessed; --game FILE gives them." if guessed else ""
            note(
                f"{self.file}: only {self._read:,} of a log's {hands:,} hands were read, "
                f"so its players' totals are partial.{advice}"
            )

    def _play(self, line: int, hand: Logged, game: Game) -> Hand | Skipped:
        games: list[Game | Setup] = [game]
        if self.stated and len(self.stated.stacks) == len(hand.names):
            games = [self.stated]
        elif hand.largest_raise and not self._evidence.shows_stack:
            games.append(game._replace(stack=hand.largest_raise))  # an all-in on the river
        whole = all(chips == int(chips) for chips in hand.winnings)
        faults = []
        for rules in games:
            for decimals in (0, MIN_DECIMALS) if whole else (MIN_DECIMALS,):
                try:
                    return _record(hand, rules, decimals, f"{self._prefix}{hand.number}")
                except FeltworkError as error:
                    faults.append(str(error))
        guess = f" The log reads as {game}." if game in games else ""
        return Skipped(file=self.file, line=line, reason=faults[0] + guess)


def _parse(text: str) -> Logged:
    state = _STATE.fullmatch(text)
    if not state:
        raise InputError("This line is not STATE:hand:betting:cards:winnings:names.")
    holes, board = parse_deal(state[3])
    winnings, names = state[4].split("|"), tuple(name.strip() for name in state[5].split("|"))
    if not all(map(_WINNINGS.fullmatch, winnings)):
        raise InputError("The winnings of this hand are not numbers.")
    if not (2 <= len(holes) == len(winnings) == len(names) and all(names)):
        raise InputError("This hand lacks a hole, winnings and a name for each of its players.")
    streets = parse_betting(state[2])
    return Logged(int(state[1]), streets, holes, board, tuple(map(Decimal, winnings)), names)


def _record(logged: Logged, game: Game | Setup, decimals: int, hand_id: str) -> Hand:
    from feltwork.games.table import Table  # late: it loads NumPy, which `recognise` does not need

    scale = 10**decimals
    seats = len(logged.names)
    setup = scaled(game, scale) if isinstance(game, Setup) else setup_of(game, seats, scale)
    states = play_betting(setup, logged.streets, scale)
    end, holes, board = states[-1], logged.holes, logged.board
    if end.turn >= 0:
        raise InputError("The betting of this hand is not finished.")
    contested = len(end.live) > 1
    if len(board) != BOARD_CARDS[-1 if contested else end.street]:
        raise InputError("The board does not fit the betting.")
    if contested and not all(holes[seat] for seat in end.live):
        raise InputError("A hole is missing from the showdown.")
    table = Table(setup, logged.names, holes, board, states[0])
    table.resume(states, {})
    ranks = showdown.rank_hands(end, holes, board)
    shows = showdown.shows(end, holes, ranks, setup.show_all)
    hand = table.record_as(shows, ranks, site=ACPC, id=hand_id, decimals=decimals)
    # A pot that splits in thirds has odd hundredths, which go to one of its winners.
    slack = len(holes) if decimals else 0
    for net, stated in zip(hand.nets or (), logged.winnings, strict=True):
        if abs(net - to_chips(stated, decimals)) > slack:
            raise InputError("The winnings do not follow from the betting and the cards.")
    return hand

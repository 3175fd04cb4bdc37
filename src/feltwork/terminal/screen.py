"""The display and the keyboard that the people of one game share."""

import locale
import os
import select
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.text import Text

from feltwork.cards.card import Cards
from feltwork.text import printable

PACE_SECONDS = 0.6  # between one move and the next
WIDTH_COLUMNS = 80
LINE_LIMIT_BYTES = 64 * 1024
MAX_SCRIPTED_MISTAKES = 100  # in a row: input that never fits must not loop for ever
SCROLL_AWAY_LINES = 100
QUIT_WORDS = ("q", "quit", "exit")

_OTHER_SCREEN, _MAIN_SCREEN = "\x1b[?1049h\x1b[H", "\x1b[H\x1b[J\x1b[?1049l"
_HOME, _CLEAR_LINE, _CLEAR_BELOW = "\x1b[H", "\x1b[2K", "\x1b[J"


class PlayerQuit(KeyboardInterrupt):
    """A person quit, or the input ended."""


class Screen:
    """A `live` screen is redrawn in colour. Any other gets plain lines, one after another."""

    def __init__(self, pace: float = PACE_SECONDS) -> None:
        self.keyboard = sys.stdin is not None and sys.stdin.isatty()
        self._erasable = sys.stdout.isatty() and os.environ.get("TERM", "dumb") != "dumb"
        encodings = (sys.stdout.encoding or "", locale.getencoding())
        unicode = all(encoding.lower().startswith("utf") for encoding in encodings)
        self.live = self.keyboard and self._erasable and unicode and not os.environ.get("NO_COLOR")
        self.pace = pace if self.keyboard else 0.0
        self.title = "Hold'em"
        self.narrator: object = None  # of several who hear a hand, the one that draws it
        self.shared = False  # people take turns here, and must not see each other's cards
        self.exposed: dict[str, Cards] = {}  # holes that everyone may see
        self.notes: list[str] = []  # to be shown with the hand's result
        self.alert = ""  # to be shown at once
        self.skip_pauses = False  # no pauses until the next question
        self.last_result: list[Text] = []  # the latest result, which outlasts a live screen
        self._console = Console(highlight=False, force_terminal=self.live or None)
        self._mistakes = 0

    @property
    def width(self) -> int:
        """The columns to draw in."""
        return min(self._console.width, WIDTH_COLUMNS) if self.live else WIDTH_COLUMNS

    @property
    def height(self) -> int:
        """The terminal's rows."""
        return self._console.height

    @contextmanager
    def full_screen(self) -> Iterator[None]:
        """A live game has the terminal's other screen, which leaves no cards in the scrollback."""
        if not self.live:
            yield
            return
        try:
            with self._other_screen():
                yield
        finally:
            with suppress(OSError):
                self.say(*self.last_result)

    @contextmanager
    def in_private(self) -> Iterator[None]:
        """What is shown in here is gone afterwards, if others share the keyboard."""
        if not (self.shared and self.keyboard) or self.live:
            yield
        elif self._erasable:
            with self._other_screen():
                yield
        else:
            try:
                yield
            finally:
                self._write("\n" * SCROLL_AWAY_LINES)

    @contextmanager
    def _other_screen(self) -> Iterator[None]:
        try:
            self._write(_OTHER_SCREEN)
            yield
        finally:
            with suppress(OSError):  # the terminal may have been closed
                self._write(_MAIN_SCREEN)

    def wrap(self, text: Text, indent: int = 0) -> list[Text]:
        """`text` as lines that fit the screen after `indent` columns."""
        return list(text.wrap(self._console, max(self.width - indent - 1, 1)))

    def draw(self, lines: Sequence[Text]) -> None:
        """Replace what a live screen shows."""
        rows = (_CLEAR_LINE + self._styled(line) + "\n" for line in lines)
        self._write(_HOME + "".join(rows) + _CLEAR_BELOW)

    def say(self, *lines: Text | str) -> None:
        """Add lines below what is there."""
        for line in lines:
            text = Text(printable(line)) if isinstance(line, str) else line
            self._write((self._styled(text) if self.live else text.plain.rstrip()) + "\n")

    def pause(self, share: float = 1.0) -> None:
        """Leave time to read. Typing ahead cuts it short."""
        if self.pace and not self.skip_pauses:
            select.select([sys.stdin], [], [], self.pace * share)

    def ask(self, prompt: str) -> str:
        """A line in lower case, with single spaces. PlayerQuit at `q` or the end of input."""
        self.skip_pauses = False
        self._write(prompt)
        try:
            raw = sys.stdin.buffer.readline(LINE_LIMIT_BYTES) if sys.stdin else b""
        except OSError:
            raw = b""
        if not raw or len(raw) == LINE_LIMIT_BYTES:
            raise PlayerQuit
        words = raw.decode("utf-8-sig", errors="replace").lower().split()
        if not (self.keyboard and sys.stdout.isatty()):  # nothing has echoed it
            self.say(" ".join(words)[: self.width])
        if " ".join(words) in QUIT_WORDS:
            raise PlayerQuit
        return " ".join(words)

    def count_mistake(self, made: bool) -> None:
        """Count a line that was no move, or reset the count. A script with too many is ended."""
        self._mistakes = self._mistakes + 1 if made else 0
        if self._mistakes >= MAX_SCRIPTED_MISTAKES and not self.keyboard:
            raise PlayerQuit

    def wait(self, purpose: str) -> None:
        """Wait for Enter, unless the input is a script: its lines are all meant as moves."""
        if self.keyboard:
            self.ask(f"Press Enter {printable(purpose)}, or q to quit > ")

    def _styled(self, line: Text) -> str:
        with self._console.capture() as capture:
            self._console.print(line, end="", no_wrap=True, overflow="ellipsis")
        return capture.get()

    def _write(self, text: str) -> None:
        sys.stdout.write(text)
        sys.stdout.flush()

"""Adds hands to a .phhs file, after those that it already holds."""

import os
import re

from feltwork.checks import writable
from feltwork.errors import InputError
from feltwork.games.hand import Hand
from feltwork.history.phh.files import file_blocks, hand_texts
from feltwork.history.phh.writer import format_phh
from feltwork.history.text_files import SNIFF_BYTES
from feltwork.text import sniff_encoding

_NUMBER = re.compile(r"\[\s*(\d{1,15})\s*\]")


class HandLog:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = writable(path, (".phhs",)).absolute()
        self._number, self._encoding = 0, "utf-8"
        self._last: list[str] = []
        if not self.path.is_file():
            return
        try:
            with self.path.open("rb") as file:
                head = file.read(SNIFF_BYTES)
            for text in hand_texts(file_blocks(str(self.path))):
                header = _NUMBER.match(text.lines[0])
                self._number = max(self._number + 1, int(header[1]) if header else 0)
                self._last = text.lines
        except OSError as error:
            raise InputError(f"Cannot add to {self.path}: {error.strerror}.") from None
        if (encoding := sniff_encoding(head)).startswith("utf-16"):
            by_mark = "utf-16-be" if head.startswith(b"\xfe") else "utf-16-le"
            self._encoding = by_mark if encoding == "utf-16" else encoding

    def add(self, hand: Hand) -> None:
        # A game that was killed as a hand ended finishes that hand again when it is resumed.
        # Earlier releases wrote its id as `_id`.
        ids = {f'hand = "{hand.id}"', f"hand = {hand.id}", f'_id = "{hand.id}"'}
        if not ids.isdisjoint(self._last):
            return
        gap = "\n" if self._number else ""
        try:
            with self.path.open("a", encoding=self._encoding, newline="\n") as file:
                file.write(f"{gap}[{self._number + 1}]\n{format_phh(hand)}")
        except OSError as error:
            raise InputError(f"Cannot save to {self.path}: {error.strerror}.") from None
        self._number += 1

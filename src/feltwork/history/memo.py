"""A bounded cache for the short texts that a file of hands repeats."""

from collections.abc import Callable
from typing import TypeVar

MAX_ENTRIES = 30_000
MAX_KEY_CHARS = 120

Value = TypeVar("Value")


class Memo(dict[str, Value]):
    """`memo[text]` is `parse(text)`. Unlike with `lru_cache`, long texts are never kept."""

    def __init__(self, parse: Callable[[str], Value]) -> None:
        self._parse = parse

    def __missing__(self, text: str) -> Value:
        value = self._parse(text)
        if len(text) <= MAX_KEY_CHARS:
            if len(self) >= MAX_ENTRIES:
                self.clear()
            self[text] = value
        return value

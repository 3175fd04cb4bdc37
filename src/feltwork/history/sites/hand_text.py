"""The lines of one hand, as the splitter hands them to a site's reader."""

from dataclasses import dataclass, field

from feltwork.errors import InputError

LINE_LIMIT_CHARS = 4_000
HAND_LIMIT_CHARS = 100_000
CHAT = ' said, "'


@dataclass(slots=True)
class HandText:
    """The lines of one hand that are not blank, stripped, each with its number."""

    site: str  # the name in the registry
    start: int
    lines: list[tuple[int, str]] = field(default_factory=list)
    chars: int = 0
    long_line: bool = False
    ended: bool = False  # its summary has begun
    closed: bool = False  # a blank line follows its last, so it was not cut off there

    def check_size(self) -> None:
        """Raise InputError if the hand or one of its lines is past the limit."""
        if self.long_line:
            raise InputError(f"This hand has a line of over {LINE_LIMIT_CHARS:,} characters.")
        if self.chars > HAND_LIMIT_CHARS:
            raise InputError(f"This hand has over {HAND_LIMIT_CHARS:,} characters.")

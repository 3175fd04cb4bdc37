"""What every result can do in a notebook: print its report, show as a table, and give rows."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from decimal import Decimal
from html import escape
from pkgutil import resolve_name
from typing import Any, ClassVar

# Found by name when a result is printed, since the commands' reports are the top layer.
REPORT_TEXT = "feltwork.cli.reports:report_text"
MOST_SHOWN_ROWS = 200

Row = dict[str, Any]


class Reported:
    """The base of results. `print` gives the report of the command, and a notebook a table."""

    __slots__ = ()
    _LISTED: ClassVar[str] = ""  # the field that has a record for each row; else there is one row

    def rows(self) -> list[Row]:
        """Flat dicts, one for each player, leak or line, that `pandas.DataFrame` takes."""
        records = getattr(self, self._LISTED) if self._LISTED else [self]
        return [dict(_cells(record, "")) for record in records]

    def __str__(self) -> str:
        return str(resolve_name(REPORT_TEXT)(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        rows = self.rows()
        columns = list(dict.fromkeys(name for row in rows for name in row))
        lines = [_line("th", columns)]
        lines += (_line("td", map(row.get, columns)) for row in rows[:MOST_SHOWN_ROWS])
        notes = [f"The first {MOST_SHOWN_ROWS} of {len(rows):,} rows."] * (
            len(rows) > MOST_SHOWN_ROWS
        )
        notes.append(getattr(self, "verdict", ""))
        paragraphs = "".join(f"<p>{escape(note)}</p>" for note in notes if note)
        return f"<table>{''.join(lines)}</table>{paragraphs}"


def _cells(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    """A record's parts get names like `vpip.rate`. A list of records has no place in a row."""
    if is_dataclass(value) and name and type(value).__str__ is not object.__str__:
        value = str(value)  # as rules do, it has its own words
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value) if field.repr}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield from _cells(part, f"{name}.{key}" if name else str(key))
    elif not isinstance(value, tuple | list):
        yield name, float(value) if isinstance(value, Decimal) else value
    elif value and all(isinstance(item, str | int | float) for item in value):
        yield name, tuple(value)


def _line(tag: str, values: Iterable[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(_shown(value))}</{tag}>' for value in values)}</tr>"


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    if isinstance(value, float):
        return f"{value:,.1f}" if abs(value) >= 10 else f"{value:.3g}"
    return "" if value is None else str(value)

"""Fills in the templates. Everything is escaped, and nothing here needs the server's packages."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from feltwork.cards.card import Card
from feltwork.history.amounts import Amount, in_words
from feltwork.text import count, printable
from feltwork.web.heat import shade
from feltwork.web.scene import money

STATIC = Path(__file__).with_name("static")
SHEETS = ("site", "figures", "felt")
NO_FIGURE = "\N{EN DASH}"
_RANK_NAMES = {11: "jack", 12: "queen", 13: "king", 14: "ace"}
_SUIT_SIGNS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_visible,
    )
    environment.filters.update(
        counted=count,
        grouped="{:,}".format,
        money=money,
        net=_net,
        percent=_percent,
        rank=lambda card: str(card)[0].replace("T", "10"),
        reach=_reach,
        sentence=lambda text: f"{text[:1].upper()}{text[1:]}.",
        shade=shade,
        signed=_signed,
        spoken=_spoken,
    )
    environment.globals.update(link=link, sheets=SHEETS, suits=_SUIT_SIGNS)
    return environment


def _visible(value: object) -> object:
    """Control characters and halves of characters are written out, as at the terminal."""
    if type(value) is not str or value.isprintable():
        return value
    return "\n".join(map(printable, value.split("\n")))


def link(path: str, **query: object) -> str:
    """An address with those of the query's values that are not empty."""
    given = {key: value for key, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given, errors='replace')}" if given else path


def _signed(number: float | None, decimals: int = 1) -> str:
    if number is None:
        return NO_FIGURE
    return f"{number:+z,.{decimals}f}".replace("-", "\N{MINUS SIGN}")


def _net(amount: Amount) -> str:
    return "+" * (amount > 0) + in_words(amount).replace("-", "\N{MINUS SIGN}")


def _percent(share: float | None, decimals: int = 0) -> str:
    return NO_FIGURE if share is None else f"{share:.{decimals}%}"


def _reach(rows: Iterable[Mapping[str, Any]], key: str) -> float:
    """How far from zero these estimates and their intervals go."""
    return max((abs(row[end] or 0.0) for row in rows for end in (key, "low", "high")), default=0.0)


def _spoken(card: Card) -> str:
    return f"{_RANK_NAMES.get(card.rank, card.rank)} of {_SUIT_NAMES[card.suit]}"

"""What the templates draw of a run's result. A stored run and a report to send share it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from feltwork.errors import InputError
from feltwork.games.rules import Rules
from feltwork.games.tournament_rules import TournamentRules
from feltwork.history.narration import tell
from feltwork.history.phh.reader import parse_phh
from feltwork.stats.verdict import BIG_BLINDS, POINTS, Units
from feltwork.text import count
from feltwork.web.graph import Graph, Series, graph
from feltwork.web.heat import Cell, shade

FULL_SHADE_QUANTILE = 0.85  # of the cells of a cross table or a grid

Json = Mapping[str, Any]


def figures(command: str, result: Json | None, curve: Sequence[Json] = ()) -> dict[str, object]:
    """`result` is the command's JSON, and `curve` is as in a `Run`."""
    values: dict[str, object] = {"command": command, "result": result}
    if result:
        units = POINTS if result.get("unit") == POINTS.rate else BIG_BLINDS
        winnings = _winnings(_lines(result), curve, units) if curve and curve[-1]["hands"] else None
        values |= {
            "rules": _rules(result.get("rules", result.get("game"))),
            "units": units,
            "winnings": winnings,
        }
        if command == "league":
            values |= _league(result)
        elif command == "leaks":
            grid = _starting_hands(result["winnings"]["starting_hand"])
            values |= {"starting_hands": grid, "story": _story, "move": _move}
    return values


def _league(result: Json) -> dict[str, object]:
    by_name = {player["name"]: player for player in result["players"]}
    usual = _full_shade(s["rate"] for p in result["players"] for s in p["against"].values())
    return {"ranked": [by_name[name] for name in result["ranking"]], "usual_rate": usual}


def _story(example: Json) -> str:
    return tell(parse_phh(example["phh"]))


def _move(example: Json) -> int:
    """Which decision of its hand this is, from 1. Its spot lists those before it."""
    _, any_before, before = example["spot"].partition(", after ")
    return 1 + len(before.split(", ")) if any_before else 1


def _starting_hands(slices: Sequence[Json]) -> list[Cell]:
    usual = _full_shade(each["bb_per_100"] for each in slices if each["hands"])

    def cell(each: Json) -> Cell:
        rate, hands = each["bb_per_100"], count(each["hands"], "hand")
        if rate is None:
            return Cell(each["name"], hands, 0)
        clear = each["low"] is not None and not each["low"] <= 0 <= each["high"]
        figure = f"{rate / 100:+z.{int(abs(rate) < 995)}f}"
        return Cell(each["name"], hands, shade(rate / usual) * clear, figure)

    return list(map(cell, slices))


def _full_shade(rates: Iterable[float]) -> float:
    """A few huge rates would leave every other cell pale, so they go off the end of the scale."""
    sizes = sorted(map(abs, rates)) or [0]
    return sizes[int(FULL_SHADE_QUANTILE * len(sizes))] or 1


def _rules(rules: object) -> str:
    """Empty for BitPoker, and for a result that does not give them."""
    if isinstance(rules, Mapping):
        for kind in (Rules, TournamentRules):
            with suppress(TypeError, InputError):
                return str(kind(**rules))
    return rules if isinstance(rules, str) else ""


def _lines(result: Json) -> list[str]:
    if "old" in result:
        return [f"{result['new']} less {result['old']}"]
    names = [player["name"] for player in result["players"]]
    return names[:1] if len(names) == 2 else names  # the second would only mirror the first


def _winnings(names: Sequence[str], curve: Sequence[Json], units: Units) -> Graph:
    def totals(key: str, player: int) -> list[Any]:
        rates = ((point[key][player], point["hands"]) for point in curve)
        return [None if rate is None else rate * hands / units.per for rate, hands in rates]

    series = []
    for player, name in enumerate(names):
        means, highs = totals("rate", player), totals("high", player)
        margins = [None if h is None else h - mean for mean, h in zip(means, highs, strict=True)]
        series.append(Series(name, means, margins, totals("raw", player)))
    return graph([point["hands"] for point in curve], series)

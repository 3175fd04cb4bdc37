"""Draws winnings over time."""

from collections.abc import Sequence
from importlib.util import find_spec
from os import PathLike
from pathlib import Path

import numpy as np

from feltwork.checks import writable
from feltwork.errors import InputError
from feltwork.files import atomic_write
from feltwork.stats.scoreboard import CurvePoint
from feltwork.stats.verdict import Units
from feltwork.text import printable

FORMATS = (".png", ".svg", ".pdf")
# Okabe and Ito's colours, which the colour-blind can tell apart, and three more.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
COLOURS += ["#882255", "#999933", "#888888"]


def check_plot(path: str | PathLike[str]) -> Path:
    """Refuse, before any play, a plot that could not be drawn afterwards."""
    if find_spec("matplotlib") is None:
        raise InputError("A plot needs Matplotlib. Install it with: pip install matplotlib")
    return writable(path, FORMATS)


def draw(
    path: Path, title: str, names: Sequence[str], curve: Sequence[CurvePoint], units: Units
) -> None:
    """Save to `path` a plot of `curve`, with a line for each of `names`, its first players."""
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    figure = Figure(figsize=(9, 5), dpi=120, layout="constrained")
    axes = figure.subplots()
    hands = np.array([0, *(point.hands for point in curve)])
    keys: list[Artist] = []
    reach, corrected = [0.0], False
    for player, colour in enumerate(COLOURS[: len(names)]):
        rows = [(p.raw[player], p.rates[player].mean, p.rates[player].margin) for p in curve]
        raw, mean, margin = np.array([(0.0, 0.0, 0.0), *rows]).T * hands / units.per
        margin[np.isinf(margin)] = np.nan
        axes.fill_between(hands, mean - margin, mean + margin, color=colour, alpha=0.15, lw=0)
        axes.plot(hands, raw, color=colour, lw=1, ls="--")
        keys += axes.plot(hands, mean, color=colour, lw=2)
        # The first few bands are very wide, and would flatten the rest of the picture.
        shown = np.minimum(np.nan_to_num(margin), np.nan_to_num(margin[-1]))
        reach += [*raw, *(mean - shown), *(mean + shown)]
        corrected = corrected or not np.allclose(raw, mean)
    labels = [printable(name) for name in names]
    if corrected:
        keys += [Line2D([], [], color="grey", lw=2), Line2D([], [], color="grey", lw=1, ls="--")]
        labels += ["luck-free", "raw"]
    keys.append(Patch(color="grey", alpha=0.15, lw=0))
    labels.append("95% interval")
    for text in axes.legend(keys, labels, frameon=False).get_texts():
        text.set_parse_math(False)
    pad = 0.05 * (max(reach) - min(reach)) or 1
    axes.set(xlim=(0, max(hands[-1], 1)), ylim=(min(reach) - pad, max(reach) + pad))
    axes.set(xlabel=f"{units.trial}s", ylabel=f"{units.total} won")
    axes.set_title(printable(title), loc="left", parse_math=False)
    axes.axhline(0, color="black", lw=0.5)
    axes.spines[["top", "right"]].set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.10g}")
    with atomic_write(path) as file:
        figure.savefig(file, format=path.suffix.removeprefix(".").lower())

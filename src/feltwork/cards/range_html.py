"""A range as the 13 x 13 grid, for a notebook."""

import numpy as np
from numpy.typing import NDArray

from feltwork.cards.holes import GRID, HOLE_CLASSES

_CELL = "padding:3px;width:2.6em;text-align:center;font:11px sans-serif;border:1px solid #fff"
_FILLED, _EMPTY = "#7fd0a2", "#eee"


def grid_html(weights: NDArray[np.float64]) -> str:
    """Each class is filled from the bottom, as far as its mean weight."""
    means = np.bincount(HOLE_CLASSES, weights) / np.bincount(HOLE_CLASSES)
    rows = (
        f"<tr>{''.join(map(_cell, names, shares))}</tr>"
        for names, shares in zip(GRID, means.reshape(len(GRID), -1), strict=True)
    )
    size = f"{round(weights.sum(), 1):,g} combos, {weights.mean():.1%} of all holes"
    return f'<table style="border-collapse:collapse">{"".join(rows)}</table><p>{size}</p>'


def _cell(name: str, share: float) -> str:
    fill = f"linear-gradient(to top,{_FILLED} {share:.0%},{_EMPTY} {share:.0%})"
    style = f"{_CELL};color:{'#000' if share else '#777'};background:{fill}"
    return f'<td title="{name}: {share:.0%}" style="{style}">{name}</td>'

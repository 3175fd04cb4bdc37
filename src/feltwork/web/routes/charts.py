"""The Charts page: `nash` before the flop at any table, and heads-up push or fold."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from feltwork.analysis.chart import DEFAULT_PLAYERS, PreflopChart, chart
from feltwork.errors import FeltworkError
from feltwork.games.presets import load_rules
from feltwork.games.rules import DEFAULT_STACK_BIG_BLINDS, MAX_STACK_BIG_BLINDS, Rules
from feltwork.games.setup import MAX_SEATS, position_names
from feltwork.solvers.postflop.nodes import Figures, action_tones
from feltwork.solvers.pushfold.solve import solve_pushfold
from feltwork.web.heat import cells
from feltwork.web.routes.common import page
from feltwork.web.study import grid

BIG_BLIND = 100  # chips
MAX_LINE_CHARS = 2_000

router = APIRouter()


class Table(BaseModel):
    """The form's fields. Amounts are in big blinds."""

    game: Literal["nolimit", "potlimit", "limit"] = "nolimit"
    players: int = Field(DEFAULT_PLAYERS, ge=2, le=MAX_SEATS)
    stack: float = Field(DEFAULT_STACK_BIG_BLINDS, ge=1, le=MAX_STACK_BIG_BLINDS)
    ante: float = Field(0, ge=0, le=MAX_STACK_BIG_BLINDS)

    def rules(self) -> Rules:
        stack, ante = round(self.stack * BIG_BLIND), round(self.ante * BIG_BLIND)
        return load_rules(self.game, big_blind=BIG_BLIND, stack=stack, ante=ante)


class ChartQuery(Table):
    line: str = Field("", max_length=MAX_LINE_CHARS)
    position: str | None = None


@router.get("/charts")
def charts(request: Request, query: Annotated[ChartQuery, Query()]) -> HTMLResponse:
    """A line that cannot be played is refused beside the form, so that it can be mended."""
    rules = query.rules()
    seats = position_names(rules.setup(rules.stacks(query.players)))
    after_blinds = seats.index("BB") + 1
    values: dict[str, object] = {
        "query": query,
        "table": query.model_dump(include=set(Table.model_fields), exclude_defaults=True),
        "openers": (seats[after_blinds:] + seats[:after_blinds])[:-1],
    }
    try:
        found = chart(query.position or None, actions=query.line, players=query.players, game=rules)
    except FeltworkError as error:
        return page(request, "charts", 400, why=str(error), chart=None, **values)
    return page(request, "charts", chart=found, **_drawn(found), **values)


def _drawn(found: PreflopChart) -> dict[str, object]:
    classes = {
        name: Figures(weight, None, None, found.mix[name], {})
        for name, weight in found.weights.items()
    }
    return {"cells": grid(classes), "tones": action_tones([move.text for move in found.moves])}


@router.get("/pushfold")
def pushfold(request: Request, stack: float = 10, ante: float = 0) -> HTMLResponse:
    solved = solve_pushfold(stack, ante=ante)
    push, call = cells(solved.push.values()), cells(solved.call.values())
    return page(request, "pushfold", solved=solved, push=push, call=call)

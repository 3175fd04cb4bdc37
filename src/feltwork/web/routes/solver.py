"""Set up a post-flop solve, follow it, and walk its tree."""

from typing import Literal, cast

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, ConfigDict

from feltwork.analysis.postflop.preflop import nash_ranges
from feltwork.cards.card import parse_cards
from feltwork.cards.holes import CLASS_NAMES
from feltwork.cards.ranges import Range
from feltwork.errors import InputError
from feltwork.games.presets import PRESETS
from feltwork.games.setup import MAX_SEATS
from feltwork.solvers.postflop.lines import read_card, words_of
from feltwork.solvers.postflop.nodes import action_tones
from feltwork.store.lists import hand_count
from feltwork.web import study
from feltwork.web.heat import shade
from feltwork.web.refusals import Missing
from feltwork.web.render import link
from feltwork.web.replay import steps
from feltwork.web.routes.common import Number, lobby, page, reading
from feltwork.web.solver_form import (
    GAMES,
    GameName,
    SolverForm,
    class_weights,
    form_of_hand,
    painted,
)
from feltwork.web.solves import MAX_RUNNING, Solves, plan_of

router = APIRouter(prefix="/solver")


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Painting(_Strict):
    """A typed range, and the weights of the classes that were just painted."""

    text: str
    strokes: dict[str, float] = {}


class PreflopLine(_Strict):
    """The arguments of `nash_ranges`."""

    line: str
    game: GameName = "nolimit"
    players: int = 2
    stack: float = 100


class LockChange(_Strict):
    """Lock the node at `line` to these percentages, or else remove one lock by its index."""

    line: str = ""
    percentages: dict[str, float] = {}
    holes: str = ""
    remove: int | None = None


def _solves(request: Request) -> Solves:
    return cast(Solves, request.app.state.solves)


@router.get("")
def set_up(
    request: Request, like: str = "", hand: Number | None = None, step: Number = 0
) -> HTMLResponse:
    """The form: as for the solve `like`, or for a step of a stored hand, or with an example."""
    form = _solves(request).get(like).form if like else SolverForm()
    if hand is not None:
        with reading(request) as store:
            if not 0 < hand <= hand_count(store):
                raise Missing(f"The store has no hand {hand}.")
            seen = lobby(request).veiled(store.hand(hand))
        if step >= len(told := steps(seen)):
            raise Missing(f"This hand has steps 0 to {len(told) - 1}.")
        form = form_of_hand(seen, told[step][0])
    return page(
        request,
        "solver",
        form=form,
        games=GAMES,
        classes=CLASS_NAMES,
        deck=study.BY_SUIT,
        most_seats=MAX_SEATS,
        most_running=MAX_RUNNING,
        solves=_solves(request).all(),
    )


@router.post("/range")
def paint(painting: Painting) -> JSONResponse:
    """The range's text and grid. Half-typed text is no error: the estimate explains it."""
    try:
        held = painted(painting.text, painting.strokes)
        words = f"{held.weights.mean():.1%} of holes"
    except InputError:
        if painting.strokes:
            raise
        held, words = Range("0%"), "cannot be read"
    weights = class_weights(held)
    return JSONResponse(
        {
            "text": str(held),
            "weights": weights,
            "shades": list(map(shade, weights)),
            "words": words,
        }
    )


@router.post("/preflop")
def preflop(asked: PreflopLine) -> JSONResponse:
    """The fields that a pre-flop line decides."""
    history, ranges = nash_ranges(asked.line, PRESETS[asked.game], asked.players, asked.stack)
    first, second = (str(Range(weights)) for weights in ranges)
    flop, big_blind = history.state, history.rules.big_blind
    pot, stack = flop.pot / big_blind, flop.stacks[flop.turn] / big_blind
    return JSONResponse({"first": first, "second": second, "pot": pot, "stack": stack})


@router.post("/estimate")
def estimate(form: SolverForm) -> JSONResponse:
    """The memory needed, or why the form cannot be solved: that is an answer, not an error."""
    try:
        plan = plan_of(form)
    except InputError as error:
        return JSONResponse({"solvable": False, "words": str(error)})
    needed = f"{plan.bytes / 1e9:.1f} GB" if plan.bytes >= 1e9 else f"{plan.bytes / 1e6:.1f} MB"
    return JSONResponse({"solvable": True, "words": f"Needs about {needed} of memory."})


@router.post("")
def start(request: Request, form: SolverForm) -> JSONResponse:
    """Start a solve."""
    return JSONResponse({"url": f"/solver/{_solves(request).start(form).id}"}, 201)


@router.get("/{id}")
def show(
    request: Request,
    id: str,
    line: str = "",
    cell: str = "",
    player: Literal["first", "second"] | None = None,
    figure: Literal["ev", "equity"] | None = None,
) -> HTMLResponse:
    """A solve's progress, and once it has ended the node at `line`, with one class's suits."""
    solve = _solves(request).get(id)
    if solve.running:
        return page(request, "solving", solve=solve, job=solve.plan.job)
    node = solve.node(", ".join(words_of(line)))
    shown = player or node.player or "first"
    cells = study.grid(node.classes(shown))
    held = [each for each in cells if each.figures]
    chosen = next((each for each in held if each.name == cell), None)
    chosen = chosen or max(held, key=lambda each: each.height > 0, default=None)
    return page(
        request,
        "solution",
        solve=solve,
        node=node,
        board=parse_cards(node.board),
        words=[(word, read_card(word)) for word in words_of(node.line)],
        tones=action_tones(node.actions),
        shown=shown,
        figure=figure,
        cells=cells,
        chosen=chosen and chosen.name,
        suits=study.suits_of(node, shown, chosen.name) if chosen else [],
        effects=study.card_effects(node, shown, solve.node) if node.cards else [],
    )


@router.post("/{id}/cancel")
def cancel(request: Request, id: str) -> JSONResponse:
    """Stop a solve, which keeps the result so far."""
    _solves(request).get(id).cancel()
    return JSONResponse({})


@router.post("/{id}/locks")
def change_locks(request: Request, id: str, change: LockChange) -> JSONResponse:
    """Start the same solve again, with one lock more or fewer."""
    form = _solves(request).get(id).form
    locks = [lock for index, lock in enumerate(form.locks) if index != change.remove]
    if change.remove is None:
        if not change.percentages:
            raise InputError("Give a percentage for at least one action.")
        mix = ", ".join(f"{move}={percent:g}%" for move, percent in change.percentages.items())
        rule = f"{change.line}: {mix}" if change.line else mix
        locks.append(f"{rule} with {change.holes}" if change.holes.strip() else rule)
    again = _solves(request).start(form.model_copy(update={"locks": tuple(locks)}))
    return JSONResponse({"url": link(f"/solver/{again.id}", line=change.line)}, 201)

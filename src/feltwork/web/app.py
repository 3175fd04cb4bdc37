"""The routes put together, and how each kind of error is answered."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from feltwork.errors import FeltworkError
from feltwork.text import quote
from feltwork.web.guard import Guard
from feltwork.web.lobby import Lobby
from feltwork.web.refusals import Refusal
from feltwork.web.render import STATIC
from feltwork.web.routes import charts, hands, play, players, runs, solver
from feltwork.web.routes.common import page
from feltwork.web.solves import Solves


def create_app(store: Path, bots: Iterable[str] = (), seed: int | None = None) -> FastAPI:
    lobby, solves = Lobby(bots, store, seed), Solves()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            lobby.close()
            solves.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.store, app.state.lobby, app.state.solves = store, lobby, solves
    for part in (play, hands, runs, players, solver, charts):
        app.include_router(part.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    for kind in (FeltworkError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard)
    return app


def _refuse(request: Request, error: Exception) -> Response:
    """A page for a visit, and JSON for anything else."""
    status, why = error.status if isinstance(error, Refusal) else 400, str(error)
    if isinstance(error, HTTPException):
        status = error.status_code
        why = "There is no such page." if status == 404 else f"{error.detail}."
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        rule = first["msg"].replace("Input", "It").partition(", unable")[0]
        what = f"the {field} {quote(first['input'])}" if request.method == "GET" else quote(field)
        why = f"Cannot read {what}. {rule}."
    if request.method == "GET":
        return page(request, "error", status, why=why, missing=status == 404)
    return JSONResponse({"error": why}, status)

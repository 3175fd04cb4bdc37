"""Start a game, play it, and leave it."""

from urllib.parse import quote, unquote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from pydantic import BaseModel, ConfigDict, StrictInt

from feltwork.games.setup import MAX_SEATS
from feltwork.history import narration
from feltwork.live.roster import HUMAN, NAME_LIMIT_CHARS
from feltwork.web.lobby import GAMES, most_bots
from feltwork.web.routes.common import lobby, page

GAME_NAMES = {**narration.GAMES, "holdem-high": "Hold'em High", "sng": "Sit-and-go"}
NAME_COOKIE = "feltwork-name"
NAME_SECONDS = 365 * 24 * 3600  # for which the lobby remembers it

router = APIRouter()


class NewGame(BaseModel):
    model_config = ConfigDict(extra="forbid")

    bots: list[str]
    game: str = "nolimit"
    name: str = HUMAN


class Move(BaseModel):
    model_config = ConfigDict(extra="forbid")

    turn: StrictInt
    move: str


@router.get("/")
def home() -> Response:
    return RedirectResponse("/play")


@router.get("/play")
def choose(request: Request) -> HTMLResponse:
    offered = lobby(request)
    games = [game for game in list(offered.games.values()) if not game.over]
    return page(
        request,
        "lobby",
        bots=offered.summaries,
        kinds=[(key, GAME_NAMES[key], most_bots(key)) for key in GAMES],
        person=unquote(request.cookies.get(NAME_COOKIE, HUMAN)),
        games=[(game, offered.hindrance(game)) for game in games],
        unreadable=offered.unreadable,
        most_bots=MAX_SEATS - 1,
        name_limit=NAME_LIMIT_CHARS,
    )


@router.post("/play")
def start(request: Request, wish: NewGame) -> JSONResponse:
    game = lobby(request).start(wish.game, wish.name, wish.bots)
    response = JSONResponse({"url": f"/play/{game.order.id}"}, 201)
    name = quote(wish.name.strip(), safe="")
    response.set_cookie(
        NAME_COOKIE, name, NAME_SECONDS, path="/play", httponly=True, samesite="strict"
    )
    return response


@router.get("/play/{id}")
def table(request: Request, id: str) -> HTMLResponse:
    turn = lobby(request).game(id).now()
    return page(request, "game", turn=turn, hint="", earlier=())


@router.post("/play/{id}")
def move(request: Request, id: str, made: Move) -> HTMLResponse:
    """Answers with the page as it now stands, and the moments that led to it."""
    turn, hint = lobby(request).game(id).move(made.turn, made.move)
    earlier = () if hint else turn.scenes[:-1]
    return page(request, "game", turn=turn, hint=hint, earlier=earlier)


@router.delete("/play/{id}")
def leave(request: Request, id: str) -> JSONResponse:
    lobby(request).leave(id)
    return JSONResponse({"url": "/play"})

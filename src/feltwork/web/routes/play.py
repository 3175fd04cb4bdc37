"""Start a game, play it, and leave it."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from pydantic import BaseModel, ConfigDict, StrictInt

from feltwork.games.setup import MAX_SEATS
from feltwork.history import narration
from feltwork.live.roster import HUMAN, NAME_LIMIT_CHARS
from feltwork.web.lobby import GAMES
from feltwork.web.routes.common import lobby, page

GAME_NAMES = {**narration.GAMES, "holdem-high": "Hold'em High", "sng": "Sit-and-go"}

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
    return page(
        request,
        "lobby",
        bots=offered.summaries,
        kinds={key: GAME_NAMES[key] for key in GAMES},
        person=HUMAN,
        games=[game for game in list(offered.games.values()) if not game.turn.standings],
        most_bots=MAX_SEATS - 1,
        name_limit=NAME_LIMIT_CHARS,
    )


@router.post("/play")
def start(request: Request, wish: NewGame) -> JSONResponse:
    game = lobby(request).start(wish.game, wish.name, wish.bots)
    return JSONResponse({"url": f"/play/{game.order.id}"}, 201)


@router.get("/play/{id}")
def table(request: Request, id: str) -> HTMLResponse:
    number, turn = lobby(request).game(id).now()
    return page(request, "game", number=number, turn=turn, hint="", earlier=())


@router.post("/play/{id}")
def move(request: Request, id: str, made: Move) -> HTMLResponse:
    """Answers with the page as it now stands, and the moments that led to it."""
    number, turn, hint = lobby(request).game(id).move(made.turn, made.move)
    earlier = () if hint else turn.scenes[:-1]
    return page(request, "game", number=number, turn=turn, hint=hint, earlier=earlier)


@router.delete("/play/{id}")
def leave(request: Request, id: str) -> JSONResponse:
    lobby(request).leave(id)
    return JSONResponse({"url": "/play"})

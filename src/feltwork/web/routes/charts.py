"""The heads-up push and call strategies at one stack."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from feltwork.solvers.pushfold.solve import solve_pushfold
from feltwork.web.heat import cells
from feltwork.web.routes.common import page

router = APIRouter()


@router.get("/pushfold")
def pushfold(request: Request, stack: float = 10, ante: float = 0) -> HTMLResponse:
    solved = solve_pushfold(stack, ante=ante)
    push, call = cells(solved.push.values()), cells(solved.call.values())
    return page(request, "pushfold", solved=solved, push=push, call=call)

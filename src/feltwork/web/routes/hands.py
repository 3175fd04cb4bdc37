"""The list of hands, and the replay of one."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from feltwork.history.narration import title
from feltwork.store.lists import hand_count, hand_page, player_named, player_number
from feltwork.web.refusals import Missing
from feltwork.web.replay import moment, step_of, steps
from feltwork.web.routes.common import Number, lobby, page, reading
from feltwork.web.solver_form import heads_up_street

router = APIRouter()


@router.get("/hands")
def hands(
    request: Request,
    player: Number | None = None,
    run: Number | None = None,
    after: Number | None = None,
) -> HTMLResponse:
    with reading(request) as store:
        named = None if player is None else player_named(store, player)
        if player is not None and not named:
            raise Missing(f"The store has no player {player}.")
        found, total = hand_page(store, player=player, run=run, after=after), hand_count(store)
    return page(
        request,
        "hands",
        hands=[(number, lobby(request).veiled(hand)) for number, hand in found.rows],
        more=found.more,
        total=total,
        name=named and named[0],
        player=player,
        run=run,
        after=after,
    )


@router.get("/hands/{number}")
def replay(request: Request, number: Number, step: Number = 0, move: Number = 0) -> HTMLResponse:
    """`move` counts only the players' decisions, and stands in for `step`."""
    with reading(request) as store:
        if not 0 < number <= hand_count(store):
            raise Missing(f"The store has no hand {number}.")
        whole = store.hand(number)
        profiles = {name: player_number(store, name, whole.site) for name in whole.players}
    hand = lobby(request).veiled(whole)
    told = steps(hand)
    if move:
        step = step_of(hand, move)
    if step >= len(told):
        raise Missing(f"This hand has steps 0 to {len(told) - 1}.")
    return page(
        request,
        "replay",
        number=number,
        title=title(hand),
        game=lobby(request).game_of(hand),
        profiles=profiles,
        step=step,
        solvable=heads_up_street(hand, told[step][0]) is not None,
        lines=[line for _, line in told],
        moment=moment(hand, told[step][0], last=step == len(told) - 1),
    )

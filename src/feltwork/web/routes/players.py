"""The list of players, one player's profile, and the import of hand histories."""

from dataclasses import asdict
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.requests import ClientDisconnect

from feltwork.errors import InputError
from feltwork.history.phh.files import SUFFIXES
from feltwork.stats.tendencies import RATES
from feltwork.store.lists import hand_count, player_page
from feltwork.store.players import Profile, profiles
from feltwork.store.tally import sql_text
from feltwork.store.transfer import import_hands
from feltwork.web.graph import Graph, Series, graph
from feltwork.web.guard import UPLOAD_LIMIT_BYTES, UPLOAD_PATH
from feltwork.web.refusals import Missing
from feltwork.web.routes.common import Number, page, reading, store_file

TEXT_LIMIT_CHARS = 255
LISTED_SKIPS = 20

router = APIRouter()
Text = Annotated[str, Query(max_length=TEXT_LIMIT_CHARS)]


@router.get("/players")
def listing(
    request: Request,
    sort: Text = "-hands",
    q: Text = "",
    after: Number | None = None,
    unit: str = "",
) -> HTMLResponse:
    with reading(request) as store:
        found = player_page(
            store,
            order=sort.removeprefix("-"),
            descending=sort.startswith("-"),
            search=q.strip(),
            after=None if after is None else (after, unit),
        )
        total = hand_count(store)
    values = {"sort": sort, "q": q, "after": after, "limit": UPLOAD_LIMIT_BYTES}
    return page(request, "players", players=found.rows, more=found.more, total=total, **values)


@router.get("/players/{number}")
def profile(request: Request, number: Number, trend: bool = False) -> HTMLResponse:
    """A trend is read from the hands themselves, so the page comes first, and then asks for it."""
    with reading(request) as store:
        if not (found := profiles(store, number, trend)):
            raise Missing(f"The store has no player {number}.")
    entries = [(*each, _winnings(each)) for each in found]
    name = found[0].player.name
    return page(
        request, "player", number=number, name=name, entries=entries, trend=trend, rates=RATES
    )


def _winnings(found: Profile) -> Graph | None:
    totals = list(accumulate(found.won))
    return graph(range(1, len(totals) + 1), [Series(found.player.name, totals)]) if totals else None


@router.post(UPLOAD_PATH)
async def upload(request: Request, name: Text = "upload") -> JSONResponse:
    """The body is one file. Its `name` is only for messages: it never becomes a path."""
    suffix = next((suffix for suffix in SUFFIXES if name.lower().endswith(suffix)), "")
    try:
        with TemporaryDirectory(prefix="feltwork-") as folder:
            path = Path(folder, f"upload{suffix}")
            with path.open("wb") as file:
                async for chunk in request.stream():
                    file.write(chunk)
            result = await run_in_threadpool(import_hands, [path], db=store_file(request))
    except ClientDisconnect:
        raise InputError("The upload broke off, and nothing of it was kept.") from None
    except OSError as error:
        raise InputError(f"Cannot take the upload: {error.strerror}.") from None

    def named(text: str) -> str:
        return sql_text(text.replace(str(path), name))

    skipped = [{**asdict(skip), "file": named(skip.file)} for skip in result.skipped[:LISTED_SKIPS]]
    keys = ("imported", "corrected", "duplicates", "skipped_count", "ignored_count")
    return JSONResponse(
        {
            **{key: getattr(result, key) for key in keys},
            "skipped": skipped,
            "ignored": list(map(named, result.ignored[:LISTED_SKIPS])),
            "notes": list(map(named, result.notes[:LISTED_SKIPS])),
        }
    )

"""The flags that set the rules of either game."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Context, Option

from feltwork.cli import runs
from feltwork.errors import InputError
from feltwork.text import quote

if TYPE_CHECKING:
    from feltwork.games.bitpoker import BitRules
    from feltwork.games.rules import Rules
    from feltwork.games.tournament_rules import TournamentRules

Game = Annotated[
    str, Option(help="nolimit, potlimit, limit, holdem-high, pokerbots, or a TOML file.")
]
Blinds = Annotated[
    str | None, Option(metavar="SMALL/BIG", help="Such as 1/2, or just the big one.")
]
Stack = Annotated[
    str | None,
    Option(
        metavar="CHIPS", help="For all, as 4000 or 40bb, or for each as 500/2000. Default: 100bb."
    ),
]
Ante = Annotated[int | None, Option(help="Paid by every seat.")]
BigBlindAnte = Annotated[int | None, Option(help="Paid by the big blind for the table.")]
Straddle = Annotated[int | None, Option(help="A third blind, left of the big one.")]
Cap = Annotated[int | None, Option(help="The most bets on a street. Default: 4 in limit.")]

LevelHands = Annotated[int | None, Option(help="Hands at each sit-and-go level. Default: 10.")]
Growth = Annotated[float | None, Option(help="From one level to the next. Default: 2.")]
MaxBigBlind = Annotated[int | None, Option(help="Where the blinds stop. Default: 64 x the first.")]

Prizes = Annotated[
    str | None,
    Option(metavar="PERCENTS", help="Default: 50/30/20, or 100 with fewer than five seats."),
]

MinCard = Annotated[int | None, Option(help="The lowest BitPoker card. Default: 0.")]
MaxCard = Annotated[int | None, Option(help="The highest BitPoker card. Default: 4.")]
MinStake = Annotated[int | None, Option(help="The smallest BitPoker bet. Default: 10.")]
MaxStake = Annotated[int | None, Option(help="The largest BitPoker bet. Default: 200.")]

STAKES = "blinds stack ante big_blind_ante straddle cap"
HOLDEM = f"game {STAKES}"
TOURNAMENT = "blinds stack ante big_blind_ante level_hands growth max_big_blind prizes"
BITPOKER = "min_card max_card min_stake max_stake"
LEAGUE = f"blinds stack ante big_blind_ante cap level_hands growth max_big_blind prizes {BITPOKER}"

_AMOUNT = re.compile(r"\d{1,18}|\d{1,3}(,\d{3}){1,5}")
_BIG_BLINDS = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?bb", re.IGNORECASE)


def any_rules(context: Context, game: str | None) -> "Rules | TournamentRules | BitRules | None":
    """The rules of `game`, of any kind, with the command's flags. None if neither is given."""
    from feltwork.checks import one_of
    from feltwork.games.presets import PRESETS

    names = [name for name in context.params if name in f"{STAKES} {TOURNAMENT} {BITPOKER}".split()]
    given = runs.settings(context, " ".join(names))
    if not (game or given):
        return None
    game = game or "nolimit"
    if game.replace("-", "").isalnum() and not Path(game).exists():
        one_of("game", game.lower(), [*PRESETS, "sng", "bitpoker"])
    own = {"sng": TOURNAMENT, "bitpoker": BITPOKER}.get(game.lower(), STAKES).split()
    runs.refuse(
        context, " ".join(n for n in given if n not in own), f"does not go with --game {game}"
    )
    if game.lower() == "bitpoker":
        return bitpoker_rules(**given)
    return tournament_rules(**given) if game.lower() == "sng" else holdem_rules(game, **given)


def holdem_rules(
    game: str = "nolimit", blinds: str | None = None, stack: str | None = None, **changes: Any
) -> "Rules":
    from feltwork.games.presets import load_rules

    if blinds is not None:
        *small, changes["big_blind"] = _amounts("--blinds", blinds, "50/100", most=2)
        changes.update(zip(["small_blind"], small, strict=False))
    if stack == "unlimited":
        changes["stack"] = stack
    elif stack is not None and (depth := _BIG_BLINDS.fullmatch(stack)):
        changes["stack"] = round(float(depth[1]) * load_rules(game, **changes).big_blind)
    elif stack is not None:
        stacks = _amounts("--stack", stack, "10000 or 500/2000", most=10)
        changes["stack"] = stacks if len(stacks) > 1 else stacks[0]
    return load_rules(game, **changes)


def tournament_rules(blinds: str | None = None, **values: Any) -> "TournamentRules":
    from feltwork.games.tournament_rules import TournamentRules

    if blinds is not None:
        first = holdem_rules(blinds=blinds)
        values |= {"small_blind": first.small_blind, "big_blind": first.big_blind}
    if isinstance(stack := values.get("stack"), str):
        (values["stack"],) = _amounts("--stack", stack, "1000", most=1)
    if isinstance(prizes := values.get("prizes"), str):
        values["prizes"] = _percents(prizes)
    return TournamentRules(**values)


def _percents(text: str) -> tuple[float, ...]:
    try:
        return tuple(float(part.strip().removesuffix("%")) for part in re.split("[/,]", text))
    except ValueError:
        raise InputError(
            f"--prizes takes percentages, such as 50/30/20, not {quote(text)}."
        ) from None


def bitpoker_rules(**values: Any) -> "BitRules":
    from feltwork.games.bitpoker import BitRules

    return BitRules(**values)


def _amounts(flag: str, text: str, example: str, most: int) -> tuple[int, ...]:
    parts = [part.strip() for part in text.split("/")]
    if len(parts) > most or not all(map(_AMOUNT.fullmatch, parts)):
        raise InputError(f"{flag} takes whole chips, such as {example}, not {quote(text)}.")
    return tuple(int(part.replace(",", "")) for part in parts)

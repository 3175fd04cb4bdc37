"""What a game tells the browser each time it waits for the person."""

from collections.abc import Sequence
from dataclasses import dataclass

from feltwork.history.awards import Award
from feltwork.live.choices import Choices
from feltwork.live.standings import Standing
from feltwork.web.scene import Line, Scene

HINT, NEXT = "?", "next"  # every other move is written as at the terminal
LEAVE = None  # in place of a move, so that no typed text can mean it
POT_SHARES = {"⅓": 1 / 3, "½": 1 / 2, "¾": 3 / 4, "Pot": 1.0}


@dataclass(frozen=True, kw_only=True)
class Offer:
    """The legal moves. Amounts of a bet or a raise are totals for the street."""

    to_call: int
    call_is_all_in: bool
    verb: str  # `bet` or `raise`, as typed; empty if neither is allowed
    opens: bool  # whether nothing is bet yet. A big blind types `bet`, and yet raises
    least: int
    most: int
    sizes: dict[str, int]  # by the name of each button


@dataclass(frozen=True, kw_only=True)
class Turn:
    number: int  # counts on through a restart, so that a late move is known
    last_move: str  # what the person played at the turn before
    title: str
    scenes: Sequence[Scene]  # each moment since the last turn, up to now
    story: Sequence[Line]
    notes: Sequence[str]
    offer: Offer | None = None  # None once the hand is over
    awards: Sequence[Award] = ()
    stored: int | None = None  # the finished hand's number in the store
    standings: Sequence[Standing] = ()  # once the game is over for the person
    still_playing: Sequence[str] = ()  # then, those who have no place yet


def offer(choices: Choices) -> Offer:
    view = choices.view
    everything = view.bets[view.seat] + view.stacks[view.seat]
    sizes = {"Min": view.min_raise}
    sizes |= {name: view.raise_pot(share).amount for name, share in POT_SHARES.items()}
    if view.max_raise == everything:
        sizes["All-in"] = everything
    return Offer(
        to_call=view.to_call,
        call_is_all_in=view.to_call == view.stacks[view.seat],
        verb=choices.verb if view.can_raise else "",
        opens=not any(view.bets),
        least=view.min_raise,
        most=view.max_raise,
        sizes=sizes,
    )

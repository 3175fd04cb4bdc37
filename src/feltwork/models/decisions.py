"""The decisions of a recorded hand, each with the situation in which it was made."""

from feltwork.errors import FeltworkError
from feltwork.games.engine import opening, raises_nobody
from feltwork.games.event import BOARD_CARDS, DECISIONS, Event
from feltwork.games.hand import Hand
from feltwork.games.situation import Situation, situation_after, situation_at


def decisions(hand: Hand) -> list[tuple[Situation, Event]] | None:
    """Each decision of `hand` in order, with the situation before it.

    None if the engine cannot follow the hand, as with a fold out of turn. A raise that nobody
    has the chips to call is given as the call that it amounts to.
    """
    events = [event for event in hand.events if event.kind in DECISIONS]
    try:
        states = [opening(hand.setup)]
    except FeltworkError:
        return None
    for step, event in enumerate(events):
        state = states[-1]
        if event.seat != state.turn or len(hand.board) < BOARD_CARDS[state.street]:
            return None
        if event.kind == "raise" and raises_nobody(state, event.to):
            to = state.bets[event.seat] + state.to_call
            events[step] = event._replace(kind="call", amount=state.to_call, to=to, all_in=False)
            states.append(state.call())
        elif event.kind in ("bet", "raise"):
            if not state.min_raise <= event.to <= state.max_raise:
                return None
            states.append(state.raise_to(event.to))
        else:
            states.append(state.fold() if event.kind == "fold" else state.call())
    end = situation_after(hand.setup, hand.players, states, hand.board)
    return [(situation_at(end, step), event) for step, event in enumerate(events)]

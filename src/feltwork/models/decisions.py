"""The decisions of a recorded hand, each with the situation in which it was made."""

from feltwork.games.decision import follow
from feltwork.games.event import DECISIONS, Event
from feltwork.games.hand import Hand
from feltwork.games.situation import Situation, situation_after, situation_at


def decisions(hand: Hand) -> list[tuple[Situation, Event]] | None:
    """Each decision of `hand` in order, with the situation before it.

    None if the engine cannot follow the hand, as with a fold out of turn. A raise that nobody
    has the chips to call is given as the call that it amounts to.
    """
    events = [event for event in hand.events if event.kind in DECISIONS]
    states, moves = follow(hand.setup, events, hand.board)
    if not states or len(moves) < len(events):
        return None
    end = situation_after(hand.setup, hand.players, states, hand.board)
    return [(situation_at(end, step), move) for step, move in enumerate(moves)]

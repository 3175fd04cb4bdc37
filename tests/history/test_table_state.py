from helpers import random_action, tables
from hypothesis import given, settings

from feltwork.history.table_state import TableState


@settings(max_examples=200)
@given(tables())
def test_events_alone_give_the_engines_turn_stacks_bets_and_pots(dealt):
    table, rng = dealt
    state = TableState(dict(zip(table.names, table.setup.stacks, strict=True)))
    while table.turn >= 0:
        for event in table.events()[len(state.events) :]:
            state.hear(event.seen_by(0))
        view = table.view()
        assert state.turn.seat == view.seat
        assert tuple(place.stack for place in state.dealt_in) == view.stacks
        assert tuple(place.bet for place in state.dealt_in) == view.bets
        assert (state.pot, state.board) == (view.pot, view.board)
        table.apply(random_action(view, rng))
    hand = table.record()
    for event in hand.events[len(state.events) :]:
        state.hear(event.seen_by(0))
    assert state.turn is None
    assert tuple(place.stack for place in state.dealt_in) == hand.finishing_stacks
    state.close(hand)
    assert state.pots == [pot.amount for pot in hand.pots]

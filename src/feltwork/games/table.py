"""One hand of hold'em, driven a step at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from feltwork._native import Betting
from feltwork.cards.card import Cards
from feltwork.games import showdown, story
from feltwork.games.action import CALL, Action
from feltwork.games.engine import advance, opening
from feltwork.games.event import BOARD_CARDS, STREETS, Event, Street
from feltwork.games.hand import Hand, Pot
from feltwork.games.setup import Setup
from feltwork.games.showdown import Show
from feltwork.games.stage import Stage
from feltwork.games.view import View


class Table:
    """Holds all the cards, and hands each seat a view of its own. `turn` is -1 at the end."""

    def __init__(
        self,
        setup: Setup,
        names: tuple[str, ...],
        holes: Sequence[Cards],
        board: Cards,
        start: Betting | None = None,
        stage: Stage | None = None,
    ) -> None:
        """`start` is `opening(setup)`, from a caller that deals many hands of one setup."""
        self.setup, self.names, self.holes, self.board = setup, names, holes, board
        self.state = start or opening(setup)
        self.turn = self.state.turn
        self.states = [self.state]
        self._context = (setup, names, self.states, stage)
        self._reasons: dict[int, tuple[str, str]] = {}
        self._events: list[Event] = []
        self._told = 0  # how many of the states the events cover

    def view(self) -> View:
        """What the seat to act knows."""
        view = View()  # filled in here, since a constructor call would slow each decision
        view._context = self._context
        view._state = state = self.state
        view._hole = self.holes[self.turn]
        view._board = self.board[: BOARD_CARDS[state.street]]
        return view

    def apply(self, action: Action) -> None:
        """Play the action of the seat to act, or raise IllegalActionError and change nothing."""
        if action is CALL:
            state = self.state.call()
        else:
            state = advance(self.state, action)
            if action.label or action.detail:
                self._reasons[state.steps] = (str(action.label), str(action.detail))
        self.state = state
        self.states.append(state)
        self.turn = state.turn

    def resume(self, states: Sequence[Betting], reasons: Mapping[int, tuple[str, str]]) -> None:
        """On a fresh table, take over a hand's states so far, and its reasons by step."""
        self.states[:] = states
        self._reasons.update(reasons)
        self.state = states[-1]
        self.turn = self.state.turn

    def finishing_stacks(self) -> tuple[int, ...]:
        return self.state.settle(showdown.rank_hands(self.state, self.holes, self.board))

    def events(self) -> list[Event]:
        """The hand up to the end of the betting so far, with every seat's secrets."""
        events, names = self._events, self.names
        for step, state in enumerate(self.states[self._told :], self._told):
            if step:
                label, detail = self._reasons.get(step, ("", ""))
                event = story.decision(state, names, label, detail)
                events.append(event)
                street = event.street
            else:
                street = Street.PREFLOP
                events += story.dealing(self.setup, names, self.holes)
            if state.street != street or state.turn < 0:
                events += story.aftermath(state, street, names, self.board)
        self._told = len(self.states)
        return events

    def record(self) -> Hand:
        """The finished hand, with the showdown played by the rules."""
        ranks = showdown.rank_hands(self.state, self.holes, self.board)
        shows = showdown.shows(self.state, self.holes, ranks, self.setup.show_all)
        return self.record_as(shows, ranks)

    def record_as(self, shows: Sequence[Show], ranks: Sequence[int] | None, **about: Any) -> Hand:
        """The hand with the given showdown. Without `ranks` it stops before any pot is won.

        `about` gives the fields of `Hand` that the table does not know, like `site`.
        """
        state, names = self.state, self.names
        events, street = list(self.events()), STREETS[state.street]
        shown: list[Cards] = [()] * len(names)
        for seat, cards in shows:
            shown[seat] = cards
            events.append(
                Event("show" if cards else "muck", street, seat, names[seat], cards=cards)
            )
        if self.turn < 0 and len(state.live) > 1:
            events += story.board_cards(self.board, street, Street.RIVER)
            street = Street.RIVER
        finishing = None
        pots: tuple[Pot, ...] = ()
        if ranks is not None:
            finishing, pots = state.settle(ranks), showdown.award(state, ranks)
            for seat, (after, behind) in enumerate(zip(finishing, state.stacks, strict=True)):
                if after > behind:
                    events.append(Event("win", street, seat, names[seat], after - behind))
        return Hand(
            players=names,
            setup=self.setup,
            holes=tuple(self.holes),
            shown=tuple(shown),
            boards=(self.board[: BOARD_CARDS[street]],),
            events=tuple(events),
            pots=pots,
            finishing_stacks=finishing,
            **about,
        )

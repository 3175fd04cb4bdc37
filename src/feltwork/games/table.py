"""One hand of hold'em, driven a step at a time."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from feltwork._native import Betting, HandPlayer, finishing_stacks
from feltwork.cards.card import Cards
from feltwork.games import showdown
from feltwork.games.action import ACTIONS, Action
from feltwork.games.engine import advance, opening
from feltwork.games.event import (
    BOARD_CARDS,
    STREETS,
    Event,
    Street,
    board_events,
    dealer_events,
    decision_event,
    opening_events,
)
from feltwork.games.hand import Hand, Pot
from feltwork.games.setup import Setup, Stage
from feltwork.games.showdown import Show
from feltwork.games.view import View


class Table:
    """One hand. It holds all the cards, and gives each seat a view of its own.

    Call `play`, or else `view` and `apply` in turn until `turn` is -1.
    """

    __slots__ = (
        "_context",
        "_events",
        "_reasons",
        "_told",
        "board",
        "holes",
        "names",
        "setup",
        "state",
        "states",
    )

    def __init__(
        self,
        setup: Setup,
        names: tuple[str, ...],
        holes: Sequence[Cards],
        board: Cards,
        start: Betting | None = None,
        stage: Stage | None = None,
    ) -> None:
        """`names` and `holes` are by seat, and `board` has the cards that are yet to come too.

        `start` is `opening(setup)`, from a caller that deals many hands of one setup.
        """
        self.setup = setup
        self.names = names
        self.holes = holes
        self.board = board
        self.state = start or opening(setup)
        self.states = [self.state]
        self._context = (setup, names, self.states, stage)
        self._reasons: dict[int, tuple[str, str]] = {}
        self._events: list[Event] = []
        self._told = 0  # how many of the states the events cover

    @property
    def turn(self) -> int:
        """The seat to act, or -1 once the betting is over."""
        return self.state.turn

    def view(self) -> View:
        """What the seat to act knows."""
        state = self.state
        board = self.board[: BOARD_CARDS[state.street]]
        return View(self._context, state, board, self.holes[state.turn])

    def apply(self, action: Action) -> None:
        """Play the action of the seat to act, or raise IllegalActionError and change nothing."""
        state = advance(self.state, action)
        if action.label or action.detail:
            self._reasons[state.steps] = (str(action.label), str(action.detail))
        self.state = state
        self.states.append(state)

    def play(
        self,
        acts: Sequence[Callable[[View], Action]],
        players: Sequence[int],
        after_step: Callable[[], object] | None = None,
    ) -> None:
        """The hand loop. `players` says who is in each seat, and `acts` how each player decides.

        An error leaves the hand at the step that raised it, and a new call goes on from there.
        It runs in native/hand_loop.cpp, and does the same as this:

            while self.turn >= 0:
                self.apply(acts[players[self.turn]](self.view()))
                after_step()
        """
        _PLAYER.play(self, acts, players, after_step)

    def play_on(
        self,
        move: int | None,
        acts: Sequence[Callable[[View], Action] | None],
        players: Sequence[int],
    ) -> View | None:
        """Play a move of a `Menu` if there is one, and go on as `play` does.

        At a player whose way to act is None, it stops and returns that player's view.
        """
        return _PLAYER.play_on(self, move, acts, players)

    def resume(self, states: Sequence[Betting], reasons: Mapping[int, tuple[str, str]]) -> None:
        """On a fresh table, take over a hand's states so far, and its reasons by step."""
        self.states[:] = states
        self._reasons.update(reasons)
        self.state = states[-1]

    def finishing_stacks(self) -> tuple[int, ...]:
        """Each seat's chips once the pots are paid. The betting must be over."""
        return finishing_stacks(self.state, self.holes, self.board)

    def events(self) -> list[Event]:
        """The hand up to the end of the betting so far, with every seat's secrets."""
        events, names = self._events, self.names
        for step, state in enumerate(self.states[self._told :], self._told):
            if step:
                label, detail = self._reasons.get(step, ("", ""))
                event = decision_event(state, names, label, detail)
                events.append(event)
                street = event.street
            else:
                street = Street.PREFLOP
                events += opening_events(self.setup, names, self.holes)
            if state.street != street or state.turn < 0:
                events += dealer_events(state, street, names, self.board)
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
            events += board_events(self.board, street, Street.RIVER)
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


_PLAYER = HandPlayer(Table, View, ACTIONS)

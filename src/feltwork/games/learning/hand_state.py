"""A hand in progress that cannot be changed, to step and to branch."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from feltwork._native import Betting, finishing_stacks
from feltwork.cards.card import DECK, Cards, CardsLike, format_cards, parse_cards, parse_hole
from feltwork.cards.holes import HOLES, unblocked
from feltwork.cards.ranges import Range
from feltwork.checks import whole
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.action import Action, action_of
from feltwork.games.engine import advance, choices, opening
from feltwork.games.event import BOARD_CARDS
from feltwork.games.hand import Hand
from feltwork.games.presets import Game, load_rules
from feltwork.games.setup import MAX_SEATS, Setup, Stage
from feltwork.games.situation import states_of
from feltwork.games.spot import checked_stacks
from feltwork.games.table import Table
from feltwork.games.view import View
from feltwork.machine import pick_seed
from feltwork.text import count, quote

FULL_BOARD = BOARD_CARDS[-1]
MOST_TRIES = 10_000  # to draw holes from several ranges without a card twice

Chosen: TypeAlias = CardsLike | Range | None
ChosenHoles: TypeAlias = Mapping[int, Chosen] | Sequence[Chosen]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class HandState:
    """A hand in progress, as `deal` makes it. Each method returns a new one, so any can be kept.

    It holds every card: `holes` by seat, and in `runout` the whole board, with what is yet to come.
    Give a bot `view()`, which has only what its seat may see.
    """

    setup: Setup
    names: tuple[str, ...]
    holes: tuple[Cards, ...]
    runout: Cards
    _states: list[Betting] = field(kw_only=True)  # never changed
    _reasons: Mapping[int, tuple[str, str]] = field(kw_only=True)  # by step
    _stage: Stage | None = field(kw_only=True)

    @staticmethod
    def from_view(
        view: View, *, seed: int | None = None, holes: ChosenHoles = (), board: CardsLike = ""
    ) -> "HandState":
        """A hand that looks like this view, with the cards that it hides dealt at random.

        Args:
            view: its hole, its board and its moves are kept.
            seed: repeats the cards. By default, a fresh one.
            holes: chosen cards or a `Range` for other seats, as for `deal`.
            board: the cards to come after those of the view.
        """
        if not isinstance(view, View):
            raise InputError(f"from_view needs a View, not {quote(view)}.")
        chosen = {view.seat: view.hole or None, **_by_seat(holes, len(view.names))}
        cards = _cards(len(view.names), chosen, view.board + parse_cards(board), seed)
        states = [opening(view.setup), *states_of(view)]
        return HandState(
            view.setup, view.names, *cards, _states=states, _reasons={}, _stage=view.tournament
        )

    @property
    def turn(self) -> int | None:
        """The seat to act, or None once the betting is over."""
        turn = self._states[-1].turn
        return None if turn < 0 else turn

    @property
    def board(self) -> Cards:
        """The board cards that are out. After an all-in, that is all five."""
        state = self._states[-1]
        showdown = state.turn < 0 and len(state.live) > 1
        return self.runout if showdown else self.runout[: BOARD_CARDS[state.street]]

    @property
    def nets(self) -> tuple[int, ...] | None:
        """The chips that each seat won or lost, or None while the hand goes on."""
        if self.turn is not None:
            return None
        stacks = finishing_stacks(self._states[-1], self.holes, self.runout)
        return tuple(end - start for end, start in zip(stacks, self.setup.stacks, strict=True))

    def view(self) -> View:
        """What the seat to act knows. Raises IllegalActionError once the betting is over."""
        state = self._states[-1]
        if state.turn < 0:
            raise IllegalActionError("The betting is over, so no seat has a view.")
        context = (self.setup, self.names, self._states, self._stage)
        return View(context, state, self.board, self.holes[state.turn])

    def apply(self, action: Action) -> "HandState":
        """The hand after this action of the seat to act. Raises IllegalActionError."""
        state, reasons = advance(self._states[-1], action), self._reasons
        if action.label or action.detail:
            reasons = {**reasons, state.steps: (str(action.label), str(action.detail))}
        cards = (self.setup, self.names, self.holes, self.runout)
        states = [*self._states, state]
        return HandState(*cards, _states=states, _reasons=reasons, _stage=self._stage)

    def redeal(
        self,
        seat: int | None = None,
        *,
        seed: int | None = None,
        holes: ChosenHoles = (),
        board: CardsLike = "",
    ) -> "HandState":
        """The same hand, with the cards that `seat` cannot see dealt again.

        By default that is the seat to act. The other arguments are as for `from_view`.
        """
        seats = len(self.names)
        seat = whole("seat", self.turn if seat is None else seat, 0, seats - 1)
        chosen = {seat: self.holes[seat], **_by_seat(holes, seats)}
        out = self.runout[: BOARD_CARDS[self._states[-1].street]]
        cards = (self.setup, self.names, *_cards(seats, chosen, out + parse_cards(board), seed))
        return HandState(*cards, _states=self._states, _reasons=self._reasons, _stage=self._stage)

    def hand(self) -> Hand:
        """The record of the hand, as far as it has come."""
        table = Table(self.setup, self.names, self.holes, self.runout)
        table.resume(self._states, self._reasons)
        return table.record() if self.turn is None else table.record_as((), None)

    def __repr__(self) -> str:
        state = self._states[-1]
        board = f" on {format_cards(self.board)}" if self.board else ""
        now = "over" if state.turn < 0 else f"seat {state.turn} may {choices(state)}"
        return f"<HandState of {len(self.names)} seats{board}, pot {state.pot}; {now}>"

    def __reduce__(self) -> tuple[Any, ...]:
        actions = [action_of(state.last) for state in self._states[1:]]
        cards = (self.setup, self.names, self.holes, self.runout)
        return _replayed, (cards, actions, self._reasons, self._stage)


def deal(
    players: int | None = None,
    game: Game = "nolimit",
    seed: int | None = None,
    *,
    holes: ChosenHoles = (),
    board: CardsLike = "",
    stacks: Sequence[int] | None = None,
) -> HandState:
    """A new hand with the blinds in, as a `HandState`.

    Args:
        players: how many are dealt in; by default two, or one for each of `stacks`.
        game: a preset's name, a rules file, or `Rules`.
        seed: repeats the cards that are not chosen. By default, a fresh one.
        holes: chosen cards by seat, like `{0: "AsKd"}` or `["AsKd", None]`. From a `Range`, a
            hole is drawn.
        board: the first cards of the board, up to five.
        stacks: the starting chips by seat, from the button's left; by default the game's.
    """
    rules, chips = load_rules(game), None if stacks is None else checked_stacks(stacks)
    seats = whole("players", len(chips or (0, 0)) if players is None else players, 2, MAX_SEATS)
    if chips and len(chips) != seats:
        raise InputError(f"{count(len(chips), 'stack')} given for {seats} players.")
    usual = rules.stacks(seats)
    setup, names = rules.setup(chips or usual), tuple(f"p{seat + 1}" for seat in range(seats))
    cards = _cards(seats, _by_seat(holes, seats), parse_cards(board), seed)
    return HandState(setup, names, *cards, _states=[opening(setup)], _reasons={}, _stage=None)


def _replayed(
    cards: tuple[Setup, tuple[str, ...], tuple[Cards, ...], Cards],
    actions: Sequence[Action],
    reasons: Mapping[int, tuple[str, str]],
    stage: Stage | None,
) -> HandState:
    states = [opening(cards[0])]
    for action in actions:
        states.append(advance(states[-1], action))
    return HandState(*cards, _states=states, _reasons=reasons, _stage=stage)


def _by_seat(holes: ChosenHoles, seats: int) -> dict[int, Chosen]:
    if isinstance(holes, str) or not isinstance(holes, Mapping | Sequence):
        raise InputError(
            f"holes is a list or a dict by seat, like {{0: 'AsKd'}}, not {quote(holes)}."
        )
    pairs = holes.items() if isinstance(holes, Mapping) else enumerate(holes)
    chosen = {whole("A seat in holes", seat, 0, seats - 1): hole for seat, hole in pairs}
    return {seat: hole for seat, hole in chosen.items() if hole is not None}


def _cards(
    seats: int, chosen: Mapping[int, Chosen], board: Cards, seed: int | None
) -> tuple[tuple[Cards, ...], Cards]:
    """Each seat's hole and the whole board, with those filled in that are not chosen."""
    if len(board) > FULL_BOARD:
        raise InputError(f"A board has {FULL_BOARD} cards, not {len(board)}.")
    rng = random.Random(pick_seed(seed))
    ranges = {seat: hole for seat, hole in chosen.items() if isinstance(hole, Range)}
    holes = {
        seat: parse_hole(hole)
        for seat, hole in chosen.items()
        if hole is not None and not isinstance(hole, Range)
    }
    known = parse_cards(sum(holes.values(), board))
    holes |= _drawn(ranges, known, rng)
    used = set(sum(holes.values(), board))
    wanted = 2 * seats + FULL_BOARD - len(used)
    rest = rng.sample([card for card in DECK if card not in used], wanted)
    dealt = tuple(holes.get(seat) or (rest.pop(), rest.pop()) for seat in range(seats))
    return dealt, (*board, *rest)


def _drawn(ranges: Mapping[int, Range], known: Cards, rng: random.Random) -> dict[int, Cards]:
    """A clash rejects all the holes: to draw only the later one again would favour the earlier."""
    sums = {}
    for seat, holes in ranges.items():
        sums[seat] = (holes.weights * unblocked(known)).cumsum()
        if not sums[seat][-1]:
            raise InputError(f"The known cards leave no hole in the range of seat {seat}.")
    for _ in range(MOST_TRIES):
        drawn: dict[int, Cards] = {
            seat: HOLES[own.searchsorted(rng.random() * own[-1], "right")]
            for seat, own in sums.items()
        }
        if len({card for hole in drawn.values() for card in hole}) == 2 * len(drawn):
            return drawn
    raise InputError("These ranges need the same cards, so no holes can be dealt from them.")

"""Plays one of our bots at an ACPC dealer's table."""

from collections.abc import Iterator
from contextlib import closing, suppress
from typing import get_args

from feltwork.arena.hand_loop import Disqualified, FaultLog, HandLoop
from feltwork.arena.plan import MOVE_SECONDS, OnFault
from feltwork.checks import one_of
from feltwork.entrants.entrant import Entrant
from feltwork.errors import FeltworkError, IllegalActionError, InputError
from feltwork.games.action import FOLD
from feltwork.games.setup import Setup
from feltwork.games.table import Table
from feltwork.interrupts import Interrupted
from feltwork.live.roster import unused_name
from feltwork.net import acpc
from feltwork.net.lines import Lapse, Line
from feltwork.net.lobby import dial
from feltwork.remote.acpc.score import AcpcResult, Score
from feltwork.seeds import derive, global_generators
from feltwork.text import printable, quote
from feltwork.workers.fault import Foul
from feltwork.workers.referee import Referee

OPPONENT = "opponent"  # the protocol has no names


def join_acpc(
    host: str, port: int, entrant: Entrant, setup: Setup, seed: int, on_fault: OnFault
) -> AcpcResult:
    """Play until the dealer hangs up, which is the only way it has to end a match."""
    one_of("on_fault", on_fault, get_args(OnFault))
    names = [entrant.name]
    for _ in setup.stacks[1:]:
        names.append(unused_name(OPPONENT, names))
    book, score = FaultLog(names, on_fault == "fold"), Score(names, seed)
    cut_short, referee = None, Referee(None)
    try:
        with suppress(Disqualified), global_generators(derive(seed, "global")):
            # The bot starts first: the dealer's clock may run from the moment that we connect.
            follower = _Follower(entrant, derive(seed, "bot"), referee, book)
            with closing(Line.over(dial(host, port), acpc.LINE_LIMIT_BYTES)) as line:
                try:
                    _play(line, setup, names, follower, score)
                except _Lost as lost:
                    cut_short = str(lost)
    except KeyboardInterrupt:
        raise Interrupted(score.result(book, True)) from None
    finally:
        referee.dismiss()
    if cut_short and not score.hands:
        raise InputError(cut_short)
    return score.result(book, False, cut_short)


class _Lost(Exception):
    """The dealer cannot be followed any further."""


def _play(line: Line, setup: Setup, names: list[str], follower: "_Follower", score: Score) -> None:
    _send(line, acpc.VERSION)
    between_hands, remark = False, ""
    for text in _lines(line):
        if acpc.is_comment(text):
            remark = f" Its last words: {printable(text[1:].strip())}"
            continue
        try:
            state = acpc.read_state(text, setup, names)
        except FeltworkError as error:
            hint = "Is it an ACPC dealer, with the same .game file?"
            raise _Lost(f"Cannot follow {quote(text)} from the dealer. {error} {hint}") from None
        if between_hands := state.table.turn < 0:
            score.add(state.table)
        remark = ""
        if follower.follow(state):
            _send(line, acpc.format_reply(text, state.table))
    if not between_hands:
        when = "in the middle of a hand" if follower.number >= 0 else "before the first hand"
        raise _Lost(f"The dealer hung up {when}.{remark}")


def _send(line: Line, text: str) -> None:
    with suppress(Lapse):  # it has hung up, which the next read finds
        line.send(acpc.pack(text))


def _lines(line: Line) -> Iterator[str]:
    try:
        while True:
            if text := (line.receive() or b"").decode(errors="replace").strip():
                yield text
    except Lapse as lapse:
        if lapse.kind != "exit":
            raise _Lost(f"Cannot follow the dealer. {lapse}") from None


class _Follower(HandLoop):
    """Each state is the dealer's word on the whole hand, since it may have changed our move."""

    def __init__(self, entrant: Entrant, seed: int, referee: Referee, book: FaultLog) -> None:
        super().__init__([entrant], [seed], MOVE_SECONDS, referee, book)
        self.number = -1
        self._told = 0
        self._moves: dict[int, tuple[object, tuple[str, str]]] = {}  # ours by step, with reasons

    def follow(self, state: acpc.MatchState) -> bool:
        """Tell the bot what is new. If it is to act, apply its move to the table, and say so."""
        table, position = state.table, state.position
        if state.number != self.number:
            self.number, self._told, self._moves = state.number, 0, {}
        self._book.hand = state.number + 1
        if self._listeners or (self._observers and table.turn < 0):
            self._report(table, position)
        if asked := table.turn == position:
            self._move(table)
        return asked

    def _report(self, table: Table, position: int) -> None:
        states, seats = list(table.states), len(table.names)
        played = ((step, *ours) for step, ours in self._moves.items() if step < len(states))
        table.resume(states, {step: why for step, move, why in played if states[step].last == move})
        hand = table.record() if table.turn < 0 else None
        players = [(seat - position) % seats for seat in range(seats)]
        self._told = self._announce(hand.events if hand else table.events(), self._told, players)
        if hand and self._observers:
            self._tell(0, self._observers[0], hand.seen_by(position), "observe")

    def _move(self, table: Table) -> None:
        try:
            benched = self._book.benched
            action = FOLD if benched else self._referee.call(0, self._acts[0], table.view())
            table.apply(action := acpc.fitted(action, table))
            why = (str(action.label), str(action.detail))
            self._moves[table.state.steps] = (table.state.last, why)
        except IllegalActionError as error:
            self._fold_for(Foul.illegal(0, error), table)
        except Foul as foul:
            self._fold_for(foul, table)

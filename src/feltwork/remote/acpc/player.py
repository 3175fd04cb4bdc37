"""Plays one of our bots at an ACPC dealer's table."""

from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from typing import get_args

from feltwork.arena.hand_loop import Disqualified, FaultLog, HandLoop
from feltwork.arena.plan import MOVE_SECONDS, OnFault
from feltwork.bots.nash import Nash
from feltwork.checks import one_of
from feltwork.entrants.adapters import pokerbots
from feltwork.entrants.entrant import Entrant
from feltwork.errors import FeltworkError, InputError
from feltwork.games.deck import shuffled
from feltwork.games.setup import Setup
from feltwork.games.table import Table
from feltwork.interrupts import Interrupted
from feltwork.live.roster import unused_name
from feltwork.net import acpc
from feltwork.net.lines import Line
from feltwork.net.lobby import connect_to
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
    fault_log, score = FaultLog(names, on_fault == "fold"), Score(names, seed)
    cut_short, referee = None, Referee(None)
    try:
        with suppress(Disqualified), global_generators(derive(seed, "global")):
            # The bot starts first: the dealer's clock may run from the moment that we connect.
            follower = _Follower(entrant, derive(seed, "bot"), referee, fault_log)
            follower.check_game(setup, names)
            with closing(Line.over(connect_to(host, port), acpc.LINE_LIMIT_BYTES)) as line:
                try:
                    _play(line, setup, names, follower, score)
                except _Lost as lost:
                    cut_short = str(lost)
    except KeyboardInterrupt:
        raise Interrupted(score.result(fault_log, True)) from None
    finally:
        referee.dismiss()
    if cut_short and not score.hands:
        raise InputError(cut_short)
    return score.result(fault_log, False, cut_short)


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
        if between_hands := state.dealer.turn < 0:
            score.add(state.table, state.winnings())
        remark = ""
        if follower.follow(state):
            _send(line, acpc.format_reply(text, state.table))
        elif state.dealer.turn == state.position:  # a turn that our engine does not have
            _send(line, f"{text}:c")
    if not between_hands:
        when = "in the middle of a hand" if follower.number >= 0 else "before the first hand"
        raise _Lost(f"The dealer hung up {when}.{remark}")


def _send(line: Line, text: str) -> None:
    with suppress(Foul):  # it has hung up, which the next read finds
        line.send(acpc.pack(text))


def _lines(line: Line) -> Iterator[str]:
    try:
        while True:
            if text := (line.receive() or b"").decode(errors="replace").strip():
                yield text
    except Foul as foul:
        if foul.kind != "exit":
            raise _Lost(f"Cannot follow the dealer. {foul}") from None


class _Follower:
    """Each state is the dealer's word on the whole hand, since it may have changed our move."""

    def __init__(self, entrant: Entrant, seed: int, referee: Referee, fault_log: FaultLog) -> None:
        self._bot, self._fault_log = (
            HandLoop([entrant], [seed], MOVE_SECONDS, referee, fault_log),
            fault_log,
        )
        self._entrant, self.number = entrant, -1
        self._moves: dict[int, tuple[object, tuple[str, str]]] = {}  # ours by step, with reasons

    def check_game(self, setup: Setup, names: list[str]) -> None:
        """Raises InputError if the bot is known not to play this game."""
        (bot,) = self._bot.bots
        if self._entrant.source == pokerbots.SOURCE and (why := pokerbots.unfit_for(setup)):
            raise InputError(why)
        table = Table(setup, tuple(names), *next(shuffled(0, 1, len(names))))
        if isinstance(bot, Nash) and table.turn >= 0:
            Nash.policy(bot, table.view())  # it keeps no state, and refuses an unfit blueprint

    def follow(self, state: acpc.MatchState) -> bool:
        """Tell the bot what is new. If it is to act, apply its move to the table, and say so."""
        table, bot = state.table, self._bot
        if state.number != self.number:
            self.number, self._moves = state.number, {}
            bot.new_hand()
        self._fault_log.hand = state.number + 1
        states, seats = list(table.states), len(table.names)
        played = ((step, *ours) for step, ours in self._moves.items() if step < len(states))
        table.resume(states, {step: why for step, move, why in played if states[step].last == move})
        players = [(seat - state.position) % seats for seat in range(seats)]
        if not state.dealer.in_step:
            return False
        if table.turn == state.position:
            action = bot.decide(table, players, partial(acpc.fitted, table=table), table.view())
            table.apply(action)
            reason = (str(action.label), str(action.detail))
            self._moves[table.state.steps] = (table.state.last, reason)
            return True
        if bot.listens and table.turn < 0:
            bot.finish(table.record(), players)
        elif bot.listens:
            bot.announce(table.events(), players)
        return False

"""`scout` at three or more seats: one step of policy improvement on the blueprint, by rollouts."""

from bisect import bisect
from collections.abc import Collection, Hashable, Sequence

from feltwork._native import RING_MOVES_READ, RingRollouts
from feltwork.bots.scout.race import FIRST_BATCH_ROLLOUTS, Race
from feltwork.cards.holes import hole_index
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.hand import Hand
from feltwork.games.situation import all_states_of, betting_of, states_of
from feltwork.games.view import View
from feltwork.games.words.write import verbs
from feltwork.models.reading import read
from feltwork.solvers.abstraction.translation import to_action
from feltwork.solvers.playing.habits import TableHabits, reader

# The share of the rollouts that a decision gets, by street: early ones are long, and gain less.
STREET_SHARES = (0.16, 0.25, 0.47, 1.0)
FULL_POT_BB = 60  # A larger pot gets a larger share, and one of this size all of them.
# Most decisions are folds of weak holes before the flop. There the holes between two of these
# strengths share one race, which goes on from hand to hand.
POOLED_STRENGTHS = (0.25, 0.5, 0.7)
POOLED_MEMORY_VISITS = 20  # over which such a race fades, since the model changes
MOST_POOLED_RACES = 5_000


class Ring:
    """Learns the players of a ring table, and says where to leave the blueprint against them.

    Args:
        rollouts: the most deals to simulate for a decision.
    """

    def __init__(self, rollouts: int) -> None:
        self._rollouts, self._habits = rollouts, TableHabits()
        self._pooled: dict[Hashable, Race] = {}
        self._searches = 0  # It seeds them, so that the bot's own dice fall as `nash`'s would.

    def learn(self, hand: Hand, players: Collection[str]) -> None:
        """Learn the habits of `players` from `hand`."""
        self._habits.learn(hand, players)

    def recall(self, name: str, hands: Sequence[Hand]) -> None:
        """Learn the habits of the player `name` from those of its `hands` that were at rings."""
        for hand in hands:
            self._habits.learn(hand, [name])

    def departure(self, view: View, usual: Action) -> Action | None:
        """A move that clearly beats the blueprint's `usual` one, if there is any."""
        names = [view.names[seat] for seat in view.opponents]
        if betting_of(view).steps > RING_MOVES_READ or not any(map(self._habits.trust, names)):
            return None
        usual = Action(usual.kind, usual.amount)
        band = bisect(POOLED_STRENGTHS, read(()).strength[hole_index(*view.hole)])
        pooled = usual == FOLD and not view.board and band < len(POOLED_STRENGTHS)
        race = self._pooled_race(view, band) if pooled else self._race(view, usual)
        if (winner := race.winner()) is None:
            return None
        move, gain = winner
        name, habit = self._habits.most_marked(names, bool(view.board))
        over = verbs(view).say(usual)
        detail = f"{name} {habit}; {gain:+,.0f} chips over {over}, in {race.deals:,.0f} rollouts"
        return move.because(habit, detail)

    def _race(self, view: View, usual: Action) -> Race:
        rollouts = self._rollouts_at(view)
        moves = [to_action(move) for move in rollouts.moves[not view.to_call :]]
        race = Race(view, usual, [move for move in moves if move != usual])
        share = max(STREET_SHARES[view.street], min(view.pot / view.big_blind / FULL_POT_BB, 1))
        race.run(rollouts, max(round(share * self._rollouts), 1))
        return race

    def _pooled_race(self, view: View, band: int) -> Race:
        """Of a fold against the smallest raise and, once someone is in the pot, against a call."""
        key = (view.setup, view.names, band, *[state.pot for state in states_of(view)])
        if race := self._pooled.get(key):
            race.fade(1 - 1 / POOLED_MEMORY_VISITS)
            if race.is_clear() or race.deals >= self._rollouts:
                return race
        rollouts = self._rollouts_at(view)
        if not race:
            moves = [to_action(move) for move in sorted(rollouts.moves) if move > 0][:1]
            entered = any(state.last.kind != "fold" for state in states_of(view))
            if len(self._pooled) >= MOST_POOLED_RACES:
                self._pooled.clear()
            race = self._pooled[key] = Race(view, FOLD, moves + [CALL] * (entered or not moves))
        race.play(rollouts, min(FIRST_BATCH_ROLLOUTS, self._rollouts))
        return race

    def _rollouts_at(self, view: View) -> RingRollouts:
        self._searches += 1
        states, means = all_states_of(view), self._habits.trusted(view.names)
        return RingRollouts(
            reader(view.setup), states, view.board, view.hole, means, self._searches
        )

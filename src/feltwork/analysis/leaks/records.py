"""Reviews recorded hands. Their players cannot be asked again, so a model stands in for them."""

from collections.abc import Sequence

import numpy as np

from feltwork._native import Dealer
from feltwork.analysis.leaks.reference import Reference
from feltwork.analysis.leaks.sitting_stats import Deviation, SittingStats
from feltwork.analysis.leaks.totals import Reviewed
from feltwork.arena.job import job_scope
from feltwork.arena.schedule import Schedule
from feltwork.arena.tally import Job
from feltwork.cards.holes import HOLES, hole_index
from feltwork.games.action import FOLD
from feltwork.games.engine import advance
from feltwork.games.event import Street
from feltwork.games.hand import Hand
from feltwork.games.situation import betting_of
from feltwork.models.model import RAISE_SIZES_POTS
from feltwork.models.table import Layout, Policy, layout_for
from feltwork.models.tracker import Tracker
from feltwork.seeds import derive
from feltwork.solvers.playing.model import learned_model
from feltwork.workers.referee import Referee

# Holes that are known only when they are shown are a biased sample: the strong, and the called.
# They count as known if this share of the unshown ones is.
KNOWN_SHARE = 0.9
LEARNED_HANDS = 1_000
OWN_TABLE_HANDS = 50  # a player with fewer plays as the population does
ROLLOUTS = 64


class Record:
    """One player's hands, oldest first."""

    def __init__(self, player: str, hands: Sequence[Hand]) -> None:
        self.player, self.hands = player, hands
        unshown: dict[bool, list[bool]] = {True: [], False: []}
        for hand in hands:
            for name, hole, shown in zip(hand.players, hand.holes, hand.shown, strict=True):
                if not shown:
                    unshown[name == player].append(len(hole) == 2)
        self.own_holes, self.other_holes = (
            sum(known) >= KNOWN_SHARE * len(known) for known in unshown.values()
        )
        self._model = learned_model()
        self._tables: dict[tuple[str, Layout], Policy] = {}

    def learn(self) -> None:
        """Once, before the workers start."""
        for hand in self.hands[-LEARNED_HANDS:] if self.own_holes else ():
            self._model.learn(hand, hand.players, population=True)

    def review(self, schedule: Schedule, seed: int, job: Job, referee: Referee) -> Reviewed:
        stats, nets, first = SittingStats(), [], schedule.first_hand(job.index)
        reference = Reference()
        with job_scope(referee, seed):
            for number in range(first, first + schedule.length(job.index)):
                referee.report_progress(number - first)
                hand = self.hands[number - 1]
                seat = hand.players.index(self.player)
                nets.append(stats.count(hand, seat, self.own_holes))
                if self.own_holes and len(hand.holes[seat]) == 2:
                    for deviation in stats.review(hand, seat, reference):
                        gain, modelled = self._gain(hand, deviation, derive(seed, number) % 2**64)
                        stats.charge(number, hand, deviation, gain, modelled=modelled)
        by_hand = np.array(nets, dtype=np.int64).reshape(-1, 1)
        return Reviewed(index=job.index, nets=by_hand, stats=stats)

    def _gain(self, hand: Hand, deviation: Deviation, seed: int) -> tuple[float, bool]:
        """The chips that the better choice gains, and whether that rests on the model."""
        view, state = deviation.view, betting_of(deviation.view)
        if deviation.better == FOLD and hand.finishing_stacks:
            return state.stacks[view.seat] - hand.finishing_stacks[view.seat], False
        holes = [hand.holes[seat] for seat in view.opponents]
        known = self.other_holes and all(len(hole) == 2 for hole in holes)
        if known:
            ranges = np.zeros((len(holes), len(HOLES)))
            ranges[range(len(holes)), [hole_index(*hole) for hole in holes]] = 1
        else:
            ranges = Tracker(self._model).ranges(view)
        seats, layout = (view.seat, *view.opponents), layout_for(view)
        tables = [self._table(view.names[seat], layout) for seat in seats]
        starts = [advance(state, deviation.better), advance(state, deviation.played)]
        stacks = np.empty((len(starts), ROLLOUTS))
        dealer = Dealer(view.hole, view.board, ranges, seed)
        dealer.roll_out(seats, layout.rows, tables, RAISE_SIZES_POTS, starts, stacks)
        settled = known and view.street == Street.RIVER and all(s.turn < 0 for s in starts)
        return float((stacks[0] - stacks[1]).mean()), not settled

    def _table(self, name: str, layout: Layout) -> Policy:
        if self._model.habits(name).hands < OWN_TABLE_HANDS:
            name = ""
        if (name, layout) not in self._tables:
            self._tables[name, layout] = self._model.table(name, layout)
        return self._tables[name, layout]

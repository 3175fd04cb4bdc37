"""Plays a bot's sitting, and each deviation again with the reference's choice in its place."""

import random
from dataclasses import replace
from itertools import zip_longest
from statistics import fmean

import numpy as np

from feltwork.analysis.leaks.branch_value import BranchValuer
from feltwork.analysis.leaks.reference import Reference
from feltwork.analysis.leaks.sitting_stats import Deviation, SittingStats
from feltwork.analysis.leaks.totals import Reviewed
from feltwork.arena.hand_loop import FaultLog, HandLoop
from feltwork.arena.job import job_scope
from feltwork.arena.plan import Plan
from feltwork.arena.tally import Job
from feltwork.games.action import Action, action_of
from feltwork.games.deck import Deal, shuffled
from feltwork.games.event import Street
from feltwork.games.hand import SITE
from feltwork.games.table import Table
from feltwork.games.view import View
from feltwork.seeds import derive, reseed
from feltwork.workers.referee import Referee

# Sets of bots that play the branches. Each gets a deal once, so none has seen the cards before.
REPLAY_SETS = 3
# On the turn, both branches are also played on other cards that fit the hand so far: its pots are
# large, and the river is still to come. The largest pots hold most of the noise, so get the most.
REDEALS_A_BIG_BLIND = 1.5  # of the pot
MOST_REDEALS = 80
# A ring sees few flops, so it can afford these on the other streets too, and needs them.
RING_REDEALS_A_BIG_BLIND = {Street.FLOP: 0.5, Street.RIVER: 1.0}
REPEATED_SITTINGS = 30  # whose first hand is played twice, to see that the bots repeat it


class BranchingSitting:
    """The plan's first entrant is the one under review. Every hand has fresh cards."""

    def __init__(self, plan: Plan, index: int, referee: Referee) -> None:
        self._plan, self._index, self._referee = plan, index, referee
        names = [entrant.name for entrant in plan.entrants]
        self.fault_log, self.stats = FaultLog(names, plan.on_fault == "fold"), SittingStats()
        # A branch may lead a bot where it never goes by itself. A fault there only voids it.
        self._branch_faults = FaultLog(names, forgiving=True)
        self.fault_log.hand = plan.schedule.first_hand(index)
        self._order, self._stacks = plan.seat_order(index), plan.rules.stacks(plan.seats)
        self._reference = Reference()
        self._rng = random.Random(derive(plan.seed, "branches", index))
        self._loops: list[HandLoop] = []
        self._branches: list[Table] = []  # of the hand in play, by lineup
        self._seeds = [derive(plan.seed, "bot", index, player) for player in range(plan.seats)]
        self._repeat: tuple[HandLoop, Table] | None = None  # who played the first hand again
        self.unrepeated = ""  # a bot that chose otherwise when it met a hand again

    def seat(self) -> None:
        plan = self._plan
        for fault_log in (self.fault_log, *[self._branch_faults] * REPLAY_SETS):
            self._loops.append(self._new_lineup(fault_log))
        self._valuer = BranchValuer(plan.entrants[1:], derive(plan.seed, "luck", self._index))

    def play(self, number: int, deal: Deal) -> int:
        """Play one hand and its branches. Returns the chips that the bot won."""
        plan, shift = self._plan, number % self._plan.seats
        players = self._order[shift:] + self._order[:shift]
        setup = plan.rules.setup([self._stacks[player] for player in players])
        table = Table(setup, tuple(plan.entrants[player].name for player in players), *deal)
        seat, bot_seed = players.index(0), derive(plan.seed, "dice", number)
        self.fault_log.hand = number
        reseed(self._loops[0].generators, bot_seed)
        self._loops[0].play(table, players, finish=False)
        if self._index < REPEATED_SITTINGS and not self.stats.hands:
            self._play_again(table, players, bot_seed)
        hand = replace(table.record(), site=SITE, id=f"{plan.seed}-{number}")

        found = list(self.stats.review(hand, seat, self._reference))
        tried = self._rng.sample(found, min(len(found), REPLAY_SETS))
        gains = []
        self._branches.clear()
        for bots, deviation in zip(self._loops[1:], tried, strict=False):
            gains.append(self._gain(bots, table, players, bot_seed, deviation))
        # Only now is anyone told the result, which a shared memory would pass on to the branches.
        if self._loops[0].listens:
            self._loops[0].finish(table.record(), players)
            for bots, branch in zip_longest(self._loops[1:], self._branches):
                bots.finish(branch.record() if branch else hand, players, remembered=hand)
            if self._repeat:
                bots, again = self._repeat
                bots.finish(hand if self.stats.hands else again.record(), players, hand)
        for deviation, gain in zip(tried, gains, strict=True):
            self.stats.charge(number, hand, deviation, gain, len(found) / len(tried))
        return self.stats.count(hand, seat)

    def _new_lineup(self, fault_log: FaultLog) -> HandLoop:
        return HandLoop(
            self._plan.entrants, self._seeds, self._plan.timeout, self._referee, fault_log
        )

    def _play_again(self, first: Table, players: list[int], bot_seed: int) -> None:
        """New instances must repeat a sitting's first hand, unless one has another's memory."""
        entrants = self._plan.entrants
        if self.fault_log.faults or all(entrant.built_in for entrant in entrants):
            return
        fault_log = FaultLog([entrant.name for entrant in entrants], forgiving=True)
        bots = self._new_lineup(fault_log)
        again = Table(first.setup, first.names, first.holes, first.board)
        reseed(bots.generators, bot_seed)
        bots.play(again, players, finish=False)
        self._repeat = bots, again
        for one, other in zip(first.states[1:], again.states[1:], strict=False):
            if one.last != other.last:
                self.unrepeated = "" if fault_log.faults else first.names[one.last.seat]
                return

    def _gain(
        self,
        bots: HandLoop,
        table: Table,
        players: list[int],
        bot_seed: int,
        deviation: Deviation,
    ) -> float:
        view, fault_log, valuer = deviation.view, self._branch_faults, self._valuer

        def branch(choice: Action, deal: Deal, later_seed: int | None = None) -> Table:
            """Follow the hand up to `choice`, and then the bots.

            They are asked all along, so that one which keeps notes within a hand has them.
            """
            played = Table(view.setup, view.names, *deal)
            script = [*map(action_of, view.history), choice]

            def scripted(action: Action) -> Action:
                step = played.state.steps
                if step == len(script) - 1 and later_seed is not None:
                    reseed(bots.generators, later_seed)
                return script[step] if step < len(script) else action

            reseed(bots.generators, bot_seed)
            bots.play(played, players, scripted, finish=False)
            return played

        faults = fault_log.counts[:]
        pairs = [(table, branch(deviation.better, (tuple(table.holes), table.board)))]
        self._branches.append(pairs[0][1])
        # A bot that hears of showdowns would come to know too much of this hand.
        for deal in valuer.redeals(view, table.holes, 0 if bots.listens else _redeals(view)):
            later = self._rng.getrandbits(64)
            pairs.append(
                (branch(deviation.played, deal, later), branch(deviation.better, deal, later))
            )
        if fault_log.benched or fault_log.counts != faults:
            self.stats.void += 1
            return 0.0
        return fmean(valuer.gain(*pair, view.seat, view.street) for pair in pairs)


def _redeals(view: View) -> int:
    rates = {Street.TURN: REDEALS_A_BIG_BLIND}
    if len(view.names) > 2:
        rates |= RING_REDEALS_A_BIG_BLIND
    return min(round(rates.get(view.street, 0) * view.pot / view.big_blind), MOST_REDEALS)


def play_with_branches(plan: Plan, job: Job, referee: Referee) -> Reviewed:
    sitting, nets, schedule = BranchingSitting(plan, job.index, referee), [], plan.schedule
    deals = shuffled(derive(plan.seed, "deck", job.index), schedule.length(job.index), plan.seats)
    with job_scope(referee, derive(plan.seed, "global", job.index), sitting.fault_log.note):
        sitting.seat()
        for played, deal in enumerate(deals):
            referee.report_progress(played)
            nets.append(sitting.play(schedule.first_hand(job.index) + played, deal))
    return Reviewed(
        index=job.index,
        nets=np.array(nets, dtype=np.int64).reshape(-1, 1),
        faults=sitting.fault_log.faults,
        fault_counts=sitting.fault_log.counts,
        disqualified=sitting.fault_log.disqualified,
        stats=sitting.stats,
        unrepeated=sitting.unrepeated,
    )

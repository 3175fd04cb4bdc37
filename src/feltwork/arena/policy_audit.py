"""Through one sitting: asks the bots that state their policy, checks them, and measures luck."""

from collections.abc import Mapping, Sequence

import numpy as np

from feltwork.arena.hand_loop import FaultLog
from feltwork.arena.plan import Plan
from feltwork.arena.policy_reader import InvalidPolicy, PolicyReader
from feltwork.arena.tally import Job
from feltwork.bots import BLUEPRINT_BOTS, BUILT_IN
from feltwork.entrants.entrant import Entrant
from feltwork.games.bot import Bot, believed, outdated
from feltwork.games.table import Table
from feltwork.net.remote_bot import RemoteBot
from feltwork.seeds import derive, global_generators
from feltwork.stats.aivat.choice import StatedMove
from feltwork.stats.aivat.drift import DRIFT_SHAPE, note_drift
from feltwork.stats.aivat.policy_meter import PolicyMeter
from feltwork.stats.aivat.stated import PolicyRecord, PolicyUse, Stated
from feltwork.workers.referee import Referee

OUTDATED = "It inherits its policy from above the class that changes its play."
FAULTED = "It made a fault, which no policy allows for."


def asked_bots(entrants: Sequence[Entrant], bots: Sequence[Bot]) -> dict[int, Bot]:
    """Those that state a policy, by player, but for the blueprint bots at three or more seats.

    There, reading their ranges takes a hundred times as long as playing the hand.
    """
    left_out = [BUILT_IN[name] for name in BLUEPRINT_BOTS] if len(bots) > 2 else []
    return {
        player: bot
        for player, (entrant, bot) in enumerate(zip(entrants, bots, strict=True))
        if _methods(bot) and entrant.source not in left_out
    }


def _methods(bot: Bot) -> list[str]:
    return believed(bot) or (bot.outdated if isinstance(bot, RemoteBot) else outdated(bot))


class PolicyAudit:
    """`bots` are those to ask, by player. One that is dropped is not asked again."""

    def __init__(
        self,
        plan: Plan,
        job: Job,
        entrants: Sequence[Entrant],
        bots: Mapping[int, Bot],
        fault_log: FaultLog,
    ) -> None:
        self._plan, self._entrants, self._fault_log = plan, entrants, fault_log
        self._seed = derive(plan.seed, "policy", job.index)
        self._methods = [believed(bots[p]) if p in bots else [] for p in range(len(entrants))]
        length, stakes = plan.schedule.length(job.index), max(plan.rules.stacks(plan.seats))
        self._meter = PolicyMeter(self._methods, length, self._seed, stakes)
        self._records: dict[int, PolicyRecord] = {}
        for player, bot in bots.items():
            if player not in job.dropped_players:
                use = PolicyUse(player=entrants[player].name, method=_methods(bot)[-1])
                record = PolicyRecord(player, use, np.zeros(DRIFT_SHAPE))
                fresh = self._methods[player]
                self._records[player] = record if fresh else record.dropped(OUTDATED)
        self._readers: dict[int, list[PolicyReader]] = {}  # by player and rotation
        self._choices: list[dict[int, StatedMove]] = []  # of the latest deal, by rotation and step

    def seat(self, seeds: list[list[int]], referee: Referee) -> None:
        """`seeds` are the bots' own, by rotation and player."""
        for player in [p for p, record in self._records.items() if record.use.used]:
            entrant, methods = self._entrants[player], self._methods[player]
            try:
                with global_generators(self._seed):
                    self._readers[player] = [
                        PolicyReader(entrant, methods, own[player], self._plan.timeout, referee)
                        for own in seeds
                    ]
            except InvalidPolicy as invalid:
                self._drop(player, invalid.reason, None)

    def ask(self, tables: list[Table], seated: list[list[int]], first_hand: int) -> None:
        """About the finished hands of one deal. `seated` says who sat where in each."""
        self._choices = [{} for _ in tables]
        for player, readers in list(self._readers.items()):
            if self._fault_log.counts[player]:
                hands = (f.hand for f in self._fault_log.faults if f.player == self._name(player))
                self._drop(player, FAULTED, next(hands, None))
                continue
            try:
                with global_generators(self._seed + first_hand):
                    for rotation, reader in enumerate(readers):
                        seat = seated[rotation].index(player)
                        self._choices[rotation] |= reader.choices(tables[rotation], seat)
            except InvalidPolicy as invalid:
                self._drop(player, invalid.reason, first_hand + rotation)

    def keep(self, tables: list[Table], seated: list[list[int]]) -> None:
        """The deal that was last asked about counts."""
        for table, players, choices in zip(tables, seated, self._choices, strict=True):
            for step, choice in choices.items():
                player = players[table.states[step].turn]
                note_drift(self._records[player].drift, table, step, choice)
        self._meter.add(tables, seated, self._choices, list(self._readers))

    def outcome(self) -> Stated:
        return self._meter.stated(list(self._records.values()))

    def _name(self, player: int) -> str:
        return self._entrants[player].name

    def _drop(self, player: int, reason: str, hand: int | None) -> None:
        self._records[player] = self._records[player].dropped(reason, hand)
        self._readers.pop(player, None)

"""One stretch at the terminal: seats the people and the bots, and plays until someone leaves."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import count
from typing import NoReturn, TypeVar

from feltwork.arena.hand_loop import MAX_LISTED_FAULTS
from feltwork.entrants.entrant import Entrant
from feltwork.games.tournament_rules import TournamentRules
from feltwork.interrupts import ENDING_SIGNALS, handling
from feltwork.live.bitpoker import BitGame
from feltwork.live.bot_seat import BotSeat
from feltwork.live.holdem import HoldemGame
from feltwork.live.host import play_hand, play_round
from feltwork.live.roster import is_person
from feltwork.live.wording import fault_notes, title
from feltwork.terminal import felt
from feltwork.terminal.bit_person import BitPerson, describe_round
from feltwork.terminal.person import Person
from feltwork.terminal.screen import PlayerQuit, Screen
from feltwork.terminal.watcher import Spectator
from feltwork.workers.fault import Fault

Human = TypeVar("Human")

UNATTENDED_HANDS = 100  # bots alone may never finish, and without a keyboard nobody can stop them


@dataclass(kw_only=True)
class Session:
    """The players of a game at this terminal, with the options of `play`."""

    players: Sequence[Entrant]
    screen: Screen
    keep: Callable[[], None]  # saves the game
    open: bool
    explain: bool
    timeout: float
    faults: list[Fault]

    def run(self, game: HoldemGame | BitGame) -> None:
        """Returns when the game is over, and raises KeyboardInterrupt if someone leaves first."""
        with ExitStack() as stack:
            stack.enter_context(handling(ENDING_SIGNALS, _quit))
            bots = {
                chair: stack.enter_context(
                    closing(BotSeat(player, game, self.timeout, self._fault))
                )
                for chair, player in enumerate(self.players)
                if not is_person(player)
            }
            self.keep()
            if isinstance(game, BitGame):
                self._bitpoker(game, bots)
            else:
                stack.enter_context(self.screen.full_screen())
                self._holdem(game, bots)

    def _seat(
        self, bots: Mapping[int, BotSeat], person: Callable[[int], Human]
    ) -> dict[int, Human]:
        return {chair: person(chair) for chair in range(len(self.players)) if chair not in bots}

    def _holdem(self, game: HoldemGame, bots: Mapping[int, BotSeat]) -> None:
        screen, stacks = self.screen, dict(zip(game.names, game.stacks, strict=True))
        people = self._seat(bots, lambda _: Person(screen, stacks))
        players = [bots.get(chair) or people[chair] for chair in range(len(stacks))]
        spectator = Spectator(screen, stacks, [game.names[chair] for chair in bots if self.explain])
        endless = game.limit is None and not isinstance(game.rules, TournamentRules)
        screen.skip_pauses = (
            game.steps > 0
        )  # through the part of a resumed hand that was seen before
        watched = count(1)
        while not game.over:
            left = [person for chair, person in people.items() if game.stacks[chair]]
            if not left and endless and not screen.keyboard and next(watched) > UNATTENDED_HANDS:
                raise PlayerQuit
            spectator.open = self.open or not left
            screen.narrator = left[0] if len(left) == 1 else spectator
            screen.shared = len(left) > 1 and not self.open
            screen.title = title(game)
            play_hand(game, players, spectator, self.keep)

    def _bitpoker(self, game: BitGame, bots: Mapping[int, BotSeat]) -> None:
        screen = self.screen
        screen.live = False  # a round is a few lines, which read best one after another
        people = self._seat(bots, lambda chair: BitPerson(screen, game.names[chair]))
        players = [bots.get(chair) or people[chair] for chair in range(2)]
        screen.shared = len(people) > 1 and not self.open
        open = self.open or self.explain or not people
        screen.narrator = self if open or len(people) > 1 else None
        while not game.over:
            played, answers = game.round, game.answers
            screen.say("", felt.rule(screen, f"BitPoker, round {game.hands + 1} of {game.limit}"))
            if self.open:
                cards = zip(game.names, played.cards, strict=True)
                screen.say(" Face up: " + "; ".join(f"{name} {card}" for name, card in cards))
            play_round(game, players, self.keep)
            lines = describe_round(game.names, played, answers, open) if screen.narrator else []
            lines.append(
                f"Score: {game.names[0]} {game.score:+,}; {game.names[1]} {-game.score:+,}"
            )
            for line in (*screen.notes, *lines):
                screen.say(*felt.paragraph(screen, line))
            screen.notes = []
            if not people and not game.over:
                screen.wait("to go on")

    def _fault(self, fault: Fault, benched: bool) -> None:
        if len(self.faults) < MAX_LISTED_FAULTS:
            self.faults.append(fault)
        notes = fault_notes(fault, benched)
        self.screen.alert = notes[-1]
        self.screen.notes += [note for note in notes if note not in self.screen.notes]


def _quit(*_: object) -> NoReturn:
    """At a signal, so that the terminal is put back as it was."""
    raise PlayerQuit

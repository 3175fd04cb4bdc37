"""Shows a hold'em hand as it happens."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from rich.text import Text

from feltwork.games.bot import Bot
from feltwork.games.event import DEALER, DECISIONS, Event
from feltwork.games.hand import Hand
from feltwork.history.awards import awards, listed
from feltwork.history.narration import deed
from feltwork.history.table_state import SeatState, TableState
from feltwork.terminal import felt
from feltwork.terminal.screen import Screen
from feltwork.text import printable

PROMPT_ROWS = 2  # the prompt, and a row for Enter to move to without scrolling the table
FOLDED_PACE_SHARE = 0.4  # a hand that one has left goes by faster


class Watcher(Bot):
    """Draws from `on_event` and `observe` alone. `stacks` fixes the rows before the first hand."""

    def __init__(self, screen: Screen, stacks: Mapping[str, int] | None = None) -> None:
        self.screen, self.table_state = screen, TableState(stacks)
        self.name: str | None = None  # of the player whose hole it was dealt

    @property
    def own(self) -> SeatState | None:
        """The seat of the player whose hole it was dealt, if any."""
        return None if self.name is None else self.table_state.places.get(self.name)

    @property
    def narrates(self) -> bool:
        """Whether this is the one that draws the hand."""
        return self.screen.narrator in (None, self)

    def on_event(self, event: Event) -> None:
        """Follow `event`, draw it, and pause for it to be read."""
        screen, state = self.screen, self.table_state
        state.hear(event)
        if event.kind == "hole" and event.cards:
            self.name = event.player
        if not self.narrates:
            return
        screen.last_result = []
        dealt = event.kind == "hole" and all(
            place.stack == 0 or (place.seat is not None and place.seat <= event.seat)
            for place in state.places.values()
        )
        worth_a_look = dealt or event.kind in (*DECISIONS, "board", "show")
        if not screen.live:
            self._say(event)
        elif worth_a_look:
            self.draw(self.own)
        own = self.own
        if worth_a_look and (own is None or state.turn is not own):
            screen.pause(FOLDED_PACE_SHARE if own and own.folded else 1.0)

    def observe(self, hand: Hand) -> None:
        """Show who won each pot of `hand`, and wait for Enter."""
        self.table_state.close(hand)
        if not self.narrates:
            return
        screen = self.screen
        result = [felt.award(screen, won) for won in awards(hand)]
        notes = [felt.hanging(screen, "-", Text(printable(note)), 2) for note in screen.notes]
        screen.notes, screen.alert, screen.last_result = [], "", [*chain(*result)]
        if screen.live:
            self.page(result + notes, "to go on", with_story=True)
        else:
            places = self.table_state.places.values()
            stacks = "; ".join(f"{p.name} {felt.chips(p.stack)}" for p in places if p.stack)
            screen.say(*chain(*result, *notes), *felt.paragraph(screen, f"Stacks: {stacks}"))
            screen.wait("to go on")

    def draw(self, own: SeatState | None, foot: Sequence[Text] = ()) -> None:
        """The table, as much of the hand's story as fits, and then `foot`."""
        screen = self.screen
        top = felt.table(screen, self.table_state, own)
        if screen.alert:
            foot = [Text(f" {printable(screen.alert)}", "red"), *foot]
        story = felt.story(screen, self.table_state.events)
        room = screen.height - PROMPT_ROWS - len(top) - len(foot)
        gap = [Text()] if room > len(story) else []
        if room < len(story):
            story = story[len(story) - room :] if room > 0 else []
        screen.draw([*top, *story, *gap, *foot])

    def page(self, blocks: Sequence[list[Text]], purpose: str, with_story: bool = False) -> None:
        """Show blocks of lines under the table of a live screen, as many at a time as fit."""
        screen = self.screen
        top = felt.table(screen, self.table_state, self.own)
        pages: list[list[Text]] = [[]]
        for block in blocks:
            if pages[-1] and len(top) + len(pages[-1]) + len(block) + PROMPT_ROWS > screen.height:
                pages.append([])
            pages[-1] += block
        for lines in pages:
            if with_story and lines is pages[0]:
                self.draw(self.own, lines)
            else:
                screen.draw([*top, *lines])
            screen.wait(purpose if lines is pages[-1] else "for more")

    def _say(self, event: Event) -> None:
        screen, state = self.screen, self.table_state
        if len(state.events) == 1:
            screen.say("", felt.rule(screen, screen.title))
        if event.kind == "board":
            board = felt.cards(screen, state.board)
            screen.say(f" {event.street.name.title()}: {board} (pot {state.pot:,})")
        elif event.kind == "hole":
            if hole := event.cards or screen.exposed.get(event.player):
                screen.say(f"   {event.player} is dealt {felt.cards(screen, hole)}")
        elif event.kind in felt.TOLD:
            screen.say(f"   {event.player} {deed(event)}")


class Spectator(Watcher):
    """Hears every secret, and lets out only those that were asked for.

    It draws the hand when no single person does: for bots alone, or for people who take turns.
    """

    def __init__(
        self, screen: Screen, stacks: Mapping[str, int], explained: Collection[str]
    ) -> None:
        """The reasons of the `explained` players are shown after each hand."""
        super().__init__(screen, stacks)
        self.open = False  # all holes lie face up
        self._explained = explained

    def on_event(self, event: Event) -> None:
        """Follow `event` without its secrets. With `open`, holes are turned face up."""
        if self.table_state.finished:
            self.screen.exposed = {}
        if event.kind == "hole" and self.open:
            self.screen.exposed[event.player] = event.cards
        super().on_event(event.seen_by(DEALER))

    def observe(self, hand: Hand) -> None:
        """Show the result of `hand`, with the reasons that were asked for."""
        moves = [e for e in hand.events if e.kind in DECISIONS and e.player in self._explained]
        for event in moves:
            if reason := ": ".join(filter(None, (event.label, event.detail))):
                hole = felt.cards(self.screen, hand.holes[event.seat])
                move = f"{event.player} ({hole}) {deed(event)}"
                self.screen.notes.append(f"{event.street.name.title()}: {move}: {reason}")
        silent = {e.player for e in moves} - {e.player for e in moves if e.label or e.detail}
        if silent:
            self.screen.notes.append(f"No reasons from {listed(sorted(silent))}.")
        super().observe(hand if self.open else replace(hand, holes=hand.shown))

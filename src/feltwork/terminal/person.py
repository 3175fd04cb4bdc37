"""A person at a hold'em table: one more bot, whose answers come from the keyboard."""

import re

from rich.text import Text

from feltwork.analysis.hint import hint
from feltwork.errors import InputError
from feltwork.games.action import Action
from feltwork.games.view import View
from feltwork.live.choices import Choices
from feltwork.terminal import felt
from feltwork.terminal.watcher import Watcher
from feltwork.text import printable

HINT_WORDS = ("?", "hint", "help")
STORY_WORDS = ("h", "history")
_KEY = re.compile(r"\(.\)")


class Person(Watcher):
    """Needs nothing but `act`, `on_event` and `observe`, so it can sit wherever a bot can."""

    def act(self, view: View) -> Action:
        """Show the table, and ask until the person types a legal move."""
        screen = self.screen
        self.name = view.names[view.seat]
        self.table_state.look(view)
        if screen.shared and screen.keyboard:
            if screen.live:
                self.draw(None, felt.paragraph(screen, f"It is {self.name}'s turn.", "bold"))
            screen.wait(f"when only {self.name} is looking")
        with screen.in_private():
            if not screen.live:
                screen.say(*felt.table(screen, self.table_state, self.own))
                if screen.shared and screen.keyboard:
                    screen.say(*felt.story(screen, self.table_state.events))
            action = self._choose(Choices(view))
        screen.alert = ""
        if screen.shared and screen.live:
            self.draw(None)
        return action

    def _choose(self, choices: Choices) -> Action:
        screen, sizing = self.screen, False
        note: list[Text] = []
        while True:
            foot = [*note, *(self._sizes(choices) if sizing else self._menu(choices))]
            if screen.live:
                self.draw(self.own, foot)
            else:
                screen.say(*foot)
            text, note = screen.ask("Bet > " if sizing else f"{printable(self.name or '')} > "), []
            screen.count_mistake(True)  # until it proves to be a move
            try:
                if text in HINT_WORDS:
                    if screen.live:
                        self.draw(self.own, felt.paragraph(screen, "Working it out...", "cyan"))
                    note = felt.paragraph(screen, hint(choices.view), "cyan")
                elif text in STORY_WORDS:
                    self._tell_story()
                elif text in ("", "back"):
                    sizing = False
                elif action := (choices.read_amount if sizing else choices.read_choice)(text):
                    screen.count_mistake(False)
                    return action
                else:
                    sizing = True
            except InputError as error:
                note = felt.paragraph(screen, str(error), "red")

    def _menu(self, choices: Choices) -> list[Text]:
        menu = Text("  ".join(choices.offered().values()) + "    ")
        menu.highlight_regex(_KEY.pattern, "bold")
        return felt.paragraph(self.screen, menu.append("(?) hint  (h) history  (q) quit", "dim"))

    def _sizes(self, choices: Choices) -> list[Text]:
        words = 'Or "to N", "by N", "half", "pot", "all". Enter alone goes back.'
        screen = self.screen
        return felt.paragraph(screen, choices.limits()) + felt.paragraph(screen, words, "dim")

    def _tell_story(self) -> None:
        story = felt.story(self.screen, self.table_state.events)
        if self.screen.live:
            self.page([[line] for line in story], "to go back")
        else:
            self.screen.say(*story)

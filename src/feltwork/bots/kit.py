"""Rule-based bots: an ordered list of small named moves for each street."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeAlias

from feltwork.checks import one_of
from feltwork.errors import IllegalActionError, InputError
from feltwork.games.action import CALL, FOLD, Action
from feltwork.games.bot import Bot
from feltwork.games.texture import Texture
from feltwork.games.view import View
from feltwork.text import quote

# Takes what the bot's `read` returns, and answers None where it does not apply.
Move: TypeAlias = Callable[[Any], Action | None]

_STREETS = ("preflop", "flop", "turn", "river")
_DEFAULT_FOLD, _DEFAULT_CHECK = FOLD.because("default"), CALL.because("default")


def name_of(move: Move) -> str:
    """`blind steal` for the function `blind_steal`."""
    named = getattr(move, "func", move)  # a partial is named after its function
    return getattr(named, "__name__", type(named).__name__).replace("_", " ")


class Moves(tuple[Move, ...]):
    """Moves in the order in which they are tried. Each change returns a new list."""

    __slots__ = ()

    def __new__(cls, moves: Iterable[Move] = ()) -> Self:
        listed = tuple(moves) if isinstance(moves, Iterable) else None
        if listed is None or not all(map(callable, listed)):
            raise InputError(f"Moves takes a list of functions, not {quote(moves)}.")
        return super().__new__(cls, listed)

    @property
    def names(self) -> tuple[str, ...]:
        """Each move's name, in order."""
        return tuple(map(name_of, self))

    def without(self, *names: str) -> "Moves":
        """The list without the moves of these `names`."""
        dropped = {self._index(name) for name in names}
        return Moves(move for at, move in enumerate(self) if at not in dropped)

    def put(self, move: Move | str, *, before: str | None = None) -> "Moves":
        """Add a move, or shift the one of this name: ahead of `before`, else to the end."""
        rest = self
        if isinstance(move, str):
            rest, move = self.without(move), self[self._index(move)]
        at = len(rest) if before is None else rest._index(before)
        return Moves((*rest[:at], move, *rest[at:]))

    def swap(self, name: str, move: Move) -> "Moves":
        """The list with `move` in the place of the one called `name`."""
        at = self._index(name)
        return Moves((*self[:at], move, *self[at + 1 :]))

    def _index(self, name: str) -> int:
        name = name.replace("_", " ") if isinstance(name, str) else name
        one_of("move", name, self.names)
        return self.names.index(name)


class RuleBot(Bot):
    """Plays the first move of the street that applies, and else checks or folds."""

    preflop: Sequence[Move] = Moves()
    flop: Sequence[Move] = Moves()
    turn: Sequence[Move] = Moves()
    river: Sequence[Move] = Moves()

    def read(self, view: View) -> Texture:
        """What the moves are given. Return a subclass of `Texture` to tell them more."""
        return Texture(view)

    def revise(self, table: Texture, action: Action) -> Action:
        """The action to play, given the `action` that a move chose at `table`."""
        return action

    def act(self, view: View) -> Action:
        """The action of the first move that applies, labelled with that move's name."""
        table = self.read(view)
        for move in getattr(self, _STREETS[table.street]):
            if (action := move(table)) is not None:
                name = name_of(move)
                if not isinstance(action, Action):
                    raise IllegalActionError(
                        f"The move {quote(name)} must return an action or None, "
                        f"not {quote(action)}."
                    )
                detail = f"{action.label} {action.detail}".strip()
                return self.revise(table, action.because(name, detail))
        return _DEFAULT_FOLD if table.to_call else _DEFAULT_CHECK

"""Draws the table as lines of text: ten seats fit in 80 x 24."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from feltwork.cards.card import Card, Cards
from feltwork.games.event import BOARD_CARDS, Event
from feltwork.history.amounts import is_unlimited
from feltwork.history.awards import Award
from feltwork.history.narration import deed
from feltwork.history.table_state import SeatState, TableState
from feltwork.terminal.screen import Screen
from feltwork.text import printable

# Four colours, of which none vanishes on a dark or on a light background.
SUITS = {
    "s": ("♠", "bold"),
    "h": ("♥", "bold red"),
    "d": ("♦", "bold bright_blue"),
    "c": ("♣", "bold green"),
}
NAME_COLUMNS = 20
STREET_COLUMNS = 9
BOARD_COLUMNS = 24
ROOM_FOR_BIG_CARDS_ROWS = 18  # beyond one row for each seat

_MOVES = ("blind", "fold", "check", "call", "bet", "raise", "return")
TOLD = (*_MOVES, "ante", "show", "muck")  # in plain lines


def cards(screen: Screen, held: Cards) -> Text:
    """The cards `held`, with coloured suits on a live screen."""
    return Text(" ").join(_card(screen, card) for card in held)


def _card(screen: Screen, card: Card) -> Text:
    symbol, style = SUITS[card.suit]
    return Text(str(card)[0] + symbol, style) if screen.live else Text(str(card))


def chips(amount: int | None) -> str:
    """An `amount` with commas; `unlimited` for an endless stack, and nothing for None."""
    return "" if amount is None else "unlimited" if is_unlimited(amount) else f"{amount:,}"


def rule(screen: Screen, title: str = "") -> Text:
    """A horizontal line across the screen, with `title` in it."""
    stroke = "─" if screen.live else "-"
    line = Text.assemble((stroke * 2, "green"), (f" {printable(title)} " if title else "", "bold"))
    return line.append(stroke * (screen.width - 1 - line.cell_len), "green")


def table(screen: Screen, state: TableState, own: SeatState | None) -> list[Text]:
    """The title, the board, the pots and a row for each player. Only `own` shows its hole."""
    lines = [rule(screen, screen.title if screen.live or screen.shared else "")]
    if screen.live and screen.height >= len(state.places) + ROOM_FOR_BIG_CARDS_ROWS:
        lines += _big_cards(screen, state.board, own)
    else:
        board = cards(screen, state.board) or Text("no cards yet", "dim")
        board.truncate(BOARD_COLUMNS, pad=True)
        held = ("Your cards  ", cards(screen, own.cards)) if own and not own.folded else ()
        lines.append(Text.assemble(" Board  ", board, *held))
    return [*lines, *_pots(screen, state), *_seats(screen, state, own), rule(screen)]


def _big_cards(screen: Screen, board: Cards, own: SeatState | None) -> list[Text]:
    rows = [Text(" " * 7), Text(" Board "), Text(" " * 7)]

    def add(card: Card | None) -> None:
        style = SUITS[card.suit][1].removeprefix("bold").strip() if card else "dim"
        face = _card(screen, card) if card else "  "
        rows[0].append("╭────╮", style)
        rows[1].append(Text.assemble(("│ ", style), face, (" │", style)))
        rows[2].append("╰────╯", style)

    for card in (*board, *[None] * (BOARD_CARDS[-1] - len(board))):
        add(card)
    if own and own.cards and not own.folded:
        for row, label in zip(rows, ("", "Your cards", ""), strict=True):
            row.append(f"{label:>16} ")
        for card in own.cards:
            add(card)
    return rows


def _pots(screen: Screen, state: TableState) -> list[Text]:
    pots = state.pots
    line = Text(chips(state.pot), "bold yellow")
    if len(pots) > 1 and not state.finished:
        line = Text.assemble(
            line, f"  (main {chips(pots[0])}; side {' + '.join(map(chips, pots[1:]))})"
        )
    return hanging(screen, "Pot", line, len("Board  "))


def _seats(screen: Screen, state: TableState, own: SeatState | None) -> list[Text]:
    places, turn, dealt = state.places.values(), state.turn, state.dealt_in
    shown = {event.player for event in state.events if event.kind == "show"}
    names = max(len("player"), *(cell_len(_short(place.name)) for place in places))
    digits = max(len("10,000"), *(len(chips(n)) for p in places for n in (p.stack, p.bet)))
    header = f"{'':7}{'player':{names}}  cards  {'stack':>{digits}}  {'bet':>{digits}}"
    rows = [Text(header, "dim")]
    for place in places:
        hole = place.cards if place is own or place.name in shown else ()
        hole = hole or screen.exposed.get(place.name, ())
        gone = place.folded or place.seat is None
        backs = Text(" " * 5 if gone else "░░ ░░" if screen.live else "?? ??", "dim")
        name = _short(place.name)
        row = Text.assemble(
            (f" {'▶' if screen.live else '>'} " if place is turn else "   ", "bold yellow"),
            ("(D) " if dealt and place is dealt[-1] else "    ", "bold"),
            (name + " " * (names + 2 - cell_len(name)), "bold" if place is turn else ""),
            cards(screen, hole) or backs,
            f"  {chips(place.stack):>{digits}}  ",
            (f"{chips(place.bet or None):>{digits}}  ", "yellow"),
            _status(place, place is turn),
            style="dim" if gone else "",
        )
        rows.append(row)
    return rows


def _short(name: str) -> str:
    """A long name loses its middle, since twins differ at the end."""
    name = printable(name)
    if cell_len(name) <= NAME_COLUMNS:
        return name
    start = Text(name)
    start.truncate(NAME_COLUMNS - 2 - cell_len(name[-4:]))
    return f"{start.plain}..{name[-4:]}"


def _status(place: SeatState, to_act: bool) -> Text:
    if place.seat is None:
        return Text("out" if place.stack == 0 else "")
    if place.net:
        out = ", out" if place.stack == 0 else ""
        return Text(f"{place.net:+,}{out}", "green" if place.net > 0 else "red")
    if place.net == 0 and not place.folded:
        return Text("even")
    if to_act:
        return Text("to act", "bold yellow")
    if place.all_in:
        return Text("all-in", "bold")
    return Text(deed(place.last) if place.last else "")


def story(screen: Screen, events: Sequence[Event]) -> list[Text]:
    """What has happened this hand, a paragraph for each street."""
    lines = []
    moves = (event for event in events if event.kind in _MOVES)
    for street, group in groupby(moves, key=lambda event: event.street):
        rows = [""]
        for event in group:
            move = f"{_short(event.player)} {deed(event)}"
            if rows[-1] and cell_len(rows[-1] + move) + STREET_COLUMNS + 4 > screen.width:
                rows.append("")  # a move is never cut in two
            rows[-1] += f"{move}; "
        rows[-1] = rows[-1].removesuffix("; ")
        labels = [street.name.title(), *[""] * (len(rows) - 1)]
        for label, row in zip(labels, rows, strict=True):
            lines.append(Text.assemble((f" {label:{STREET_COLUMNS}}", "dim"), row.rstrip()))
    return lines


def award(screen: Screen, won: Award) -> list[Text]:
    """Who `won` one pot, with which five cards, and why."""
    headline = Text.assemble((printable(won.headline), "bold"))
    if not won.five:
        return paragraph(screen, headline.append(f": {printable(won.reason)}."))
    headline = Text.assemble(headline, " with ", cards(screen, won.five), ":")
    return paragraph(screen, headline) + hanging(screen, "", Text(f"{printable(won.reason)}."), 2)


def paragraph(screen: Screen, text: Text | str, style: str = "") -> list[Text]:
    """`text`, wrapped to the screen. A plain string is made printable, and given `style`."""
    return hanging(screen, "", Text(printable(text), style) if isinstance(text, str) else text, 0)


def hanging(screen: Screen, label: str, text: Text, indent: int) -> list[Text]:
    """Wrapped text, with a label before its first line."""
    return [
        Text.assemble(f" {'' if number else label:{indent}}", line)
        for number, line in enumerate(screen.wrap(text, indent + 1))
    ]

"""What `solve postflop` and `solve show` print: one node, and how the solve went."""

from dataclasses import asdict

from feltwork.cards.card import RANKS, SUITS
from feltwork.cards.ranges import Range
from feltwork.cli.output import say, say_json, say_table
from feltwork.solvers.postflop.nodes import Figures, PostflopNode
from feltwork.solvers.postflop.sizes import PLAYERS
from feltwork.solvers.postflop.solution import BotLoss, PostflopSolution
from feltwork.text import count

COSTLIEST_HOLES = 10


def report(solution: PostflopSolution, line: str | None, holes: Range | None, json: bool) -> None:
    """Print the node at `line`, with the `holes` one by one. JSON has a node only if asked."""
    if json:
        asked = line is not None or holes is not None
        say_json(
            asdict(solution) | ({"node": solution.node(line or "").as_dict()} if asked else {})
        )
        return
    _say_node(solution.node(line or ""), holes)
    if solution.bot:
        _say_losses(solution.bot)
    done = "Stopped" if solution.interrupted else "Solved"
    work = f"{count(solution.iterations, 'iteration')}, {solution.seconds:.2f} s"
    say(f"{done} {solution.game}: {work}, {solution.bytes / 1e6:,.1f} MB.")
    say(f"The first to act wins {solution.value:+z.4f} pots beyond half of the pot.")
    say(f"Exploitability {solution.exploitability:.5f} pots.")
    if solution.out:
        say(f"The solution is in {solution.out}.")


def _say_node(node: PostflopNode, holes: Range | None) -> None:
    where = f", after {node.line}" if node.line else ""
    what = "A card comes" if node.cards else "The betting is over"
    what = f"{node.player.capitalize()} to act" if node.player else what
    say(f"{node.board}{where}. Pot {node.pot:g}. {what}.\n")
    if node.player:
        _say_decision(node)
    elif node.cards:
        _say_cards(node)
    ranges = {player: node.range(player) for player in PLAYERS}
    rows = [[player, *_cells(figures)] for player, figures in ranges.items()]
    say_table(["player", "holes", "equity", "EV"], rows)
    say("EVs are in big blinds, from here on.\n")
    if holes is not None:
        _say_holes(node, holes)


def _say_decision(node: PostflopNode) -> None:
    from feltwork.terminal.strategy_grid import show_strategy

    if classes := node.classes():
        show_strategy(node.actions, classes)
        say()
    mix = node.range().mix
    say_table(["action", "of the range"], [[action, f"{mix[action]:.1%}"] for action in mix])
    say()


def _say_cards(node: PostflopNode) -> None:
    evs = {card: _ev(node.after(card).range("first").ev) for card in node.cards}
    say("The first player's EV on each card:")
    rows = [[rank, *(evs.get(rank + suit, ".") for suit in SUITS)] for rank in reversed(RANKS)]
    say_table(["", *SUITS], rows)
    say()


def _say_holes(node: PostflopNode, holes: Range) -> None:
    rows = [
        [name, *_cells(each), *(f"{each.mix[a]:.0%} {_ev(each.evs[a]):>6}" for a in each.mix)]
        for name, each in reversed(node.holes().items())
        if name in holes
    ]
    if rows:
        say_table(["hole", "weight", "equity", "EV", *node.actions], rows)
        say("Under each action: its chance, and its EV.\n" if node.actions else "")
    else:
        say(f"The {node.player or PLAYERS[0]} range has none of those holes here.\n")


def _say_losses(bot: BotLoss) -> None:
    say(f"{bot.name}, as {bot.player}, loses {bot.loss:z.4f} pots more than an equilibrium would.")
    say("Its costliest holes, in big blinds:")
    rows = [
        [each.hole, _ev(each.ev), _ev(each.equilibrium), f"{each.cost:z.4f}"]
        for each in bot.holes[:COSTLIEST_HOLES]
    ]
    say_table(["hole", "EV", "at equilibrium", "cost to the range"], rows)
    say()


def _cells(figures: Figures) -> list[str]:
    equity = "-" if figures.equity is None else f"{figures.equity:.1%}"
    return [f"{figures.weight:.2f}", equity, _ev(figures.ev)]


def _ev(ev: float | None) -> str:
    return "-" if ev is None else f"{ev:z.2f}"

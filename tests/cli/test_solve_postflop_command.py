import json

from rich.console import Console

from feltwork import solve_postflop
from feltwork.terminal import strategy_grid

SPOT = ["Ks9d7h4c", "AA,65s", "QQ", "--pot", 10, "--stack", 10, "--commit", 1, "--workers", 1]


def test_a_turn_is_solved_saved_and_shown_at_any_line(cli):
    sizes = ["--bets", "0.5", "--bets", "river=allin", "--lock", "bet 5: raise=0"]
    result = json.loads(cli("solve", "postflop", *SPOT, *sizes, "--out", "a.npz", "--json").stdout)
    assert {"value", "exploitability", "iterations", "seconds", "bytes"} <= result.keys()
    assert result["exploitability"] <= 0.005

    shown = cli("solve", "show", "a.npz", "check, check, 2c", "--holes", "AsAh").stdout
    assert "Ks9d7h4c2c, after check, check, 2c. Pot 10. First to act." in shown
    assert "x = check  A = bet 10" in shown
    assert "\nAsAh" in shown
    assert "EV on each card" in cli("solve", "show", "a.npz", "check, check").stdout
    node = json.loads(cli("solve", "show", "a.npz", "bet 5", "--json").stdout)["node"]
    assert node["second"]["holes"]["QsQh"]["mix"]["raise to 10"] == 0
    assert "Step 1 of the line" in cli("solve", "show", "a.npz", "bet 6", status=2).stderr


def test_a_cell_is_coloured_in_proportion_to_its_mix(monkeypatch):
    console = Console(force_terminal=True, color_system="truecolor", no_color=False)
    monkeypatch.setattr(strategy_grid, "Console", lambda **_: console)
    root = solve_postflop("Ks9d7h4c2s", "AA", "QQ", bets=1, locks="check=0.4", iterations=1).node()
    with console.capture() as printed:
        strategy_grid.show_strategy(root.actions, root.classes())
    first_row = printed.get().splitlines()[0]
    assert (first_row.count("48;2;99;194;155"), first_row.count("48;2;210;80;42")) == (2, 3)

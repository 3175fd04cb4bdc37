"""What any screen says of a game in progress."""

from feltwork.history.narration import GAMES
from feltwork.live.holdem import HoldemGame
from feltwork.workers.fault import Fault


def title(game: HoldemGame) -> str:
    setup, stage = game.table.setup, game.table.view().tournament
    name = f"{GAMES[setup.betting]} hold'em"
    if stage:
        name = f"Sit-and-go, level {stage.level}"
    elif setup.min_raise == "blind":
        name = "Hold'em High"
    blinds = [f"{blind:,}" for blind in sorted(setup.blinds) if blind]
    parts = [name, f"blind{'s' * (len(blinds) > 1)} {'/'.join(blinds)}"]
    if ante := max(setup.antes):
        parts.append(f"ante {ante:,}")
    of = f" of {game.limit:,}" if game.limit else ""
    return ", ".join([*parts, f"hand {game.hands + 1:,}{of}"])


def fault_notes(fault: Fault, benched: bool) -> list[str]:
    lines = fault.message.splitlines() or [""]
    cause = lines[-1 if fault.kind == "exception" else 0].removesuffix(" It was at:")
    note = f"{fault.player} failed {fault.spot}: {cause}"
    return [note, f"{fault.player} is asked no more: it checks or folds."] if benched else [note]

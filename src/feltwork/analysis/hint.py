"""Quick advice for a person at the table, from what that seat can see."""

from feltwork.analysis.advise import advise
from feltwork.games.view import View

HINT_ROLLOUTS = 16_000  # heads-up; against more, fewer are played, so that a hint stays quick


def hint(view: View, keys: bool = True) -> str:
    """The equilibrium's move, mix and EVs in a line. With `keys`, also what to type for a raise."""
    # One seed, so that asking again gives the same answer.
    advice = advise(view, rollouts=HINT_ROLLOUTS // len(view.opponents), seed=0)
    move, source = advice.move, advice.source.replace("push or fold", "push-or-fold chart")
    typed = f' (type "to {move.amount}")' if keys and move.action == "raise" else ""
    mix = "; ".join(f"{each} {each.chance:.0%}" for each in advice.mix if each.chance >= 0.005)
    values = "; ".join(f"{choice} ({round(choice.ev):+,})" for choice in advice.choices)
    return (
        f"Hint: {move}{typed}. The {source} plays: {mix}. "
        f"Your equity is {advice.chances.equity:.0%}. Expected gain: {values}."
    )

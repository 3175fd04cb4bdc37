"""Quick advice for a person at the table, from what that seat can see."""

from feltwork.analysis.advise import advise
from feltwork.games.view import View

HINT_ROLLOUTS = 8_000  # heads-up; against more, fewer are played, so that a hint stays quick


def hint(view: View, keys: bool = True) -> str:
    """With `keys`, it also says what to type for a raise."""
    # One seed, so that asking again gives the same answer.
    advice = advise(view, rollouts=HINT_ROLLOUTS // len(view.opponents), seed=0)
    values = "; ".join(f"{choice} ({round(choice.ev):+,})" for choice in advice.choices)
    best = advice.choices[0]
    typed = f' (type "to {best.amount}")' if keys and best.action == "raise" else ""
    return (
        f"Hint: {best}{typed}. Your equity is {advice.chances.equity:.0%}. Expected gain: {values}."
    )

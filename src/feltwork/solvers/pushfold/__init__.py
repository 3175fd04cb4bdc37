"""Push or fold: its Nash equilibrium, and the rankings of starting hands that come from it."""

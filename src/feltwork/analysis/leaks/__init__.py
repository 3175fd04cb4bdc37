"""Where a player loses. docs/how-to/leaks.md gives the method."""

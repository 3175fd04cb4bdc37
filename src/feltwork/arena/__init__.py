"""Runs: loading, timing and supervising bots through duels and matches."""

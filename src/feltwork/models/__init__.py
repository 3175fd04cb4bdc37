"""Opponent models, the range tracker, and looking ahead with both."""

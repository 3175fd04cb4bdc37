"""Trains blueprints, and is the public way to solve a game."""

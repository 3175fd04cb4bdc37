"""Plays a blueprint at the table: follows the hand through it, and re-solves the river."""

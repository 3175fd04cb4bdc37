"""Solved strategies for whole games: their file formats, and the shipped files."""

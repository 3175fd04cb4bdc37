"""Seats bots that were written for other engines."""

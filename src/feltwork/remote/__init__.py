"""Serving and joining games over TCP."""

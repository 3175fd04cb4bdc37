"""Naming, finding, loading and isolating bots."""

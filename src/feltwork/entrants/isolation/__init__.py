"""Bots in processes of their own: their limits, the fork server, and their proxies."""

"""Flops, turns and rivers for two ranges, with no card abstraction."""

"""`scout`: `nash` at first, and then the best play against what it learns of each opponent."""

from feltwork.bots.scout.bot import Scout

__all__ = ["Scout"]

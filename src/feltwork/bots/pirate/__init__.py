"""`pirate`, a sit-and-go bot after PokerPirate, and `pirate-plus`, which mends its weaknesses."""

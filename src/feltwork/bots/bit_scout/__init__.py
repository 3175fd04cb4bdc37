"""`bit-scout`: learns its BitPoker opponent, and plays the best response."""

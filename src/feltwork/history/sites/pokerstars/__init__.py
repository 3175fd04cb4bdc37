"""PokerStars' layout of a hand, which GGPoker, Winamax, converters and other rooms follow."""

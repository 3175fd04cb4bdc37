"""Both ends of the Annual Computer Poker Competition's protocol: the dealer and a player."""

"""The post-flop solver for users: ranges from `nash`, and a player locked to a bot."""

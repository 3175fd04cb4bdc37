"""`tune`: which setting of a bot's options is best."""

"""`check`: short runs that find what a bot gets wrong, or which entries would forfeit."""

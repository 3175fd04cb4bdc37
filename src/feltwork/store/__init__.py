"""The SQLite record of hands, players and runs."""

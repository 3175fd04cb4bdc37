"""Worker processes: the pool, the clock on each call to a bot, and faults."""

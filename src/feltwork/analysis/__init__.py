"""Questions about bots and hands."""

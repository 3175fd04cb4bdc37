"""What a run leaves behind: its checkpoint while it goes on, and its record in the store."""

"""PHH, the Poker Hand History file format: its reader and its writer."""

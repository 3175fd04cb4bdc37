"""The line protocol, over a pipe or a socket: its messages, and both ends of a connection."""

"""Speed, memory and playing strength. `make bench` runs them all; `ONLY=name` picks some."""

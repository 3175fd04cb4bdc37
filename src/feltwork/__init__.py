"""A laboratory for poker bots."""

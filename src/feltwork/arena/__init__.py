"""The kinds of run, the run loop and the hand loops."""

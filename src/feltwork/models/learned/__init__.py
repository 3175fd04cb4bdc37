"""The opponent model that learns: how often from context trees, with what from showdowns."""

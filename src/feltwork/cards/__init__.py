"""Cards, ranges, hand ranks and equity."""

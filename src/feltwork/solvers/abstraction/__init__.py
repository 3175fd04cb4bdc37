"""The smaller game that a blueprint solves: buckets of holes, and a few sizes of bet."""

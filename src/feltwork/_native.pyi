"""The hot loops, built from native/."""

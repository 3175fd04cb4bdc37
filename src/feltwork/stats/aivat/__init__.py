"""Variance reduction by control variates, after AIVAT (Burch et al., 2018)."""

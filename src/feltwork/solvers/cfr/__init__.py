"""Counterfactual regret minimisation (CFR) for two players, on a flat game tree."""

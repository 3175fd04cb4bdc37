"""AIVAT (Burch et al., 2018): takes the luck out of winnings with control variates.

A control variate is a measured quantity with a known mean of zero, so any multiple of it can be
subtracted from the winnings without bias. Here each is a "column" of luck. `luck` measures those of
the cards, `action_luck` and `range_luck` those that need a bot's stated policy, and `luck_model`
fits their weights and applies the AIVAT correction.
"""

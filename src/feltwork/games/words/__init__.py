"""Moves as players say them, such as `BTN raises to 2.5bb`: reading them, and writing them."""

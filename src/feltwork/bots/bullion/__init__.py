"""Bots that read hands by Bayes' rule, after Gold Bullion and Poki."""

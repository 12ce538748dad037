"""Constraints, cards, twists and model answers, as data."""

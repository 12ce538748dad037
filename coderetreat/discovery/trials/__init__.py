"""Trying each function as a step or a rule."""

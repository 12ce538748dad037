"""Calling code that may do anything, and wrapping it as a Solution."""

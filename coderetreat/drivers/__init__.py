"""Calling code in another language, through a driver: a program that answers questions about it."""

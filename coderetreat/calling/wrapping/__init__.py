"""Calling their code safely, and wrapping it as a Solution. Every stage uses this."""

"""Finds out how to call a pair's code, and writes that down as an adapter.

This runs their code, so only a child process does it. In this package "their" means the pair's, and
"our" means the tool's. docs/architecture.md follows one program through it.
"""

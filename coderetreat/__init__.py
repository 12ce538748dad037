"""Tools for running a coderetreat. docs/python-api.md lists what is public."""

__version__ = "2.0.0"

"""Tools for running a coderetreat. docs/python-api.md lists what is public."""

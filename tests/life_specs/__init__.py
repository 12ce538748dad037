"""The one suite that every solution passes. A spec gets `life`, and never asks whose it is."""

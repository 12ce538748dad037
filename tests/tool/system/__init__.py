"""Tests of coderetreat.system."""

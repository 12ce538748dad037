"""Tests of coderetreat.cli."""

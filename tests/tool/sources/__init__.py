"""Tests of coderetreat.sources."""

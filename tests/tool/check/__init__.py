"""Tests of coderetreat.check."""

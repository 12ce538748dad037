"""Tests of coderetreat.session."""

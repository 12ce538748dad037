"""Tests of coderetreat.watch."""

"""Tests of coderetreat.referee."""

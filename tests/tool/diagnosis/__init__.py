"""Tests of coderetreat.diagnosis."""

"""Tests of coderetreat.drivers."""

"""Tests of coderetreat.catalogue."""

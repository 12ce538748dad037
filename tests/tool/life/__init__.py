"""Tests of coderetreat.life."""

"""Tests of coderetreat.publishing."""

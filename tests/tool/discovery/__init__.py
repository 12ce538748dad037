"""Tests of coderetreat.discovery."""

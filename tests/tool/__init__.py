"""Tests of the tool. They are not shipped."""

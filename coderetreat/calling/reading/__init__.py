"""Stages 1 and 2: what can be learnt without running their code."""

"""Cells, boards, the rules of each game, the Solution interface, patterns and playing them."""

"""Source in, violations out. The referee never runs the code."""

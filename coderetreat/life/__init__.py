"""Life as data: cells, boards, pictures, pattern files and repeats. No rules live here."""

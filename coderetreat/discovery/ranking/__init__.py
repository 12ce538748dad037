"""Leading the search, and choosing which function is theirs."""

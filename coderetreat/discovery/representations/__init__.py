"""The ways in which they may hold a world, and write live and dead."""

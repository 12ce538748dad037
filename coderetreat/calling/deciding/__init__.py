"""Stage 5: leading the search, and choosing among what it finds."""

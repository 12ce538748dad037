"""Running a pattern: where it starts, when it stops, and what each frame shows."""

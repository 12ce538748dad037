"""What tox asks of a kata beyond the shared suite: its steps, its twists and the referee."""

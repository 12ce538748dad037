"""Stage 4: trying each of their functions as a step or as a rule."""

"""Finding out which function of a pair's Python to call, and how. `loading` is the way in."""

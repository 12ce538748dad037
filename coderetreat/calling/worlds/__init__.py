"""For stage 4: making cells, worlds and other arguments of theirs, and reading them back."""

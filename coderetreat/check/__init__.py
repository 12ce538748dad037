"""Running the shared specs on a target in a child process, and saying what came of it."""

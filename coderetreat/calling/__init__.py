"""From a pair's code to one adapter. This runs their code, so only a child process does it."""
